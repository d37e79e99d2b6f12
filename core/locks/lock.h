#pragma once

#include "core/locks/lock_wait.h"
#include "core/node/waiting.h"

namespace cachestorm {

enum class Attempt : std::uint8_t { Granted, Refused, Error };

/// One node's client for one kind of lock. A kind says how to try, renew and unlock; waiting, the
/// watchdog and the steps are here.
class Lock {
public:
    explicit Lock(Node& node);
    virtual ~Lock() = default;

    /// If this kind of lock belongs to a thread, the owner is the job's thread.
    LockHandle handleFor(Job& job);
    /// For a lock that another thread will release. With `lock.handoff` it has an owner of its own.
    LockHandle handleForRebuild(Job& job);
    /// A kind that polls tries once, and leaves the retries to the caller. The others block until
    /// the
    /// wait ends, as Java's `tryLock(waitTime)` does.
    Task<Attempt> tryLock(Job& job, LockState& state, LockWait& wait);
    /// Tries for as long as `limit` and `lock.retries` allow; with no limit, once.
    Task<Attempt> acquire(Job& job, LockState& state, Duration limit);
    Task<> release(Job& job, LockState& state);
    /// With `lock.losers_unlock`, the `finally` of each refused try unlocks as well.
    Task<> unlockForRefusals(Job& job, const LockState& state);

    /// Takes the lock again while holding it. A kind that is not re-entrant waits for itself, and
    /// can win `again` only once the first lease has run out.
    virtual Task<Attempt> reenter(Job& job, LockState& state, LockState& again);
    virtual Task<> leave(Job& job, LockState& state, LockState& again);

    /// Resets the lease: Renewed, RenewalRefused or RenewalFailed.
    virtual Task<LockEventKind> renew(Job& job, LockState& state) = 0;

protected:
    /// If the result is Granted, the request now believes that it holds the lock.
    virtual Task<Attempt> tryOnce(Job& job, LockState& state) = 0;
    /// After a refusal, waits for the lock until the deadline. Only for a kind that does not poll.
    virtual Task<Attempt> block(Job& job, LockState& state, Time deadline);
    /// This may also be called for a request that was refused the lock.
    virtual Task<> unlock(Job& job, LockState& state) = 0;

    Node& m_node;
    std::shared_ptr<LockClient> m_client;

private:
    /// Goes on from a try: blocks if the kind does, and ends the wait unless a retry may follow.
    Task<Attempt> settle(Job& job, LockState& state, LockWait& wait, Attempt attempt);
    Task<Attempt> takeUp(Job& job, LockState& state);
};

std::unique_ptr<Lock> makeLock(Node& node);

std::unique_ptr<Lock> makeLocalLock(Node& node);
std::unique_ptr<Lock> makeStringLock(Node& node);
std::unique_ptr<Lock> makeRedissonLock(Node& node);
std::unique_ptr<Lock> makeRedlock(Node& node);

} // namespace cachestorm
