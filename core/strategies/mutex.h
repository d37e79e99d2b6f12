#pragma once

#include "core/strategies/locking_strategy.h"

namespace cachestorm {

/// On a miss, one request loads the value under a lock while the others wait for it.
class Mutex : public LockingStrategy {
public:
    using LockingStrategy::LockingStrategy;

protected:
    Task<Answer> recover(Job& job, QueryReason reason) override;
    /// The holder's own read of the cache. A miss means that it must load.
    virtual Task<Cached> doubleCheck(Job& job);

private:
    Task<Answer> lockAndLoad(Job& job, LockState& lock);
    Task<Answer> answerWith(Job& job, Cached cached);
};

} // namespace cachestorm
