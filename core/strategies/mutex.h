#pragma once

#include "core/locks/lock.h"
#include "core/strategies/strategy.h"

namespace cachestorm {

/// On a miss: lock, re-read, query, fill, unlock. The others wait.
class Mutex : public Strategy {
public:
    Mutex(Node& node, Commons& commons)
        : Strategy(node, commons), m_lock(makeLock(node, commons.ledger)) {}

protected:
    Task<Answer> recover(Job& job) override;
    /// A read after the first. A miss here means that the value is still to be loaded.
    virtual Task<Cached> lookAgain(Job& job, Step step);

    /// The work under the lock, and the unlock.
    Task<Answer> loadHolding(Job& job, Hold hold);

    std::unique_ptr<Lock> m_lock;

private:
    Task<bool> foundMeanwhile(Job& job, Cached& cached);
    Task<Answer> answerWith(Job& job, Cached cached);
    Task<Loaded> loadNested(Job& job, LockClaim& claim);
};

} // namespace cachestorm
