#pragma once

#include "core/locks/lock.h"
#include "core/strategies/strategy.h"

namespace cachestorm {

/// The steps that every strategy with a lock takes in the same way. The mistakes that a scenario
/// can choose for them are here, so that each strategy reads as its sound form.
class LockingStrategy : public Strategy {
public:
    LockingStrategy(Node& node, SharedByNodes& shared)
        : Strategy(node, shared), m_lock(makeLock(node)) {}

protected:
    /// With `app.nested`, the loader takes the lock a second time.
    Task<Loaded> loadUnderLock(Job& job, LockState& state);
    /// In the order that `lock.covers_fill` says. A failed load unlocks only with
    /// `lock.release_on_error`.
    Task<> storeAndUnlock(Job& job, LockState& state, Loaded loaded);
    /// What `lock.on_timeout` says.
    Task<Answer> withoutLock(Job& job);

    std::unique_ptr<Lock> m_lock;
};

} // namespace cachestorm
