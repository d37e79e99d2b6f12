#pragma once

#include "core/locks/claim.h"
#include "core/node/waiting.h"

namespace cachestorm {

enum class Attempt : std::uint8_t { Granted, Refused, Error };

/// One node's client for one kind of lock. A kind says how to try, renew and unlock; waiting, the
/// watchdog and the steps are here.
class Lock {
public:
    /// Runs after each sleep; true means that the lock is no longer wanted.
    using BetweenTries = std::function<Task<bool>()>;

    Lock(Node& node, Ledger& ledger);
    virtual ~Lock() = default;

    Hold claim(Job& job);
    /// Tries for as long as `wait` and `lock.retries` allow; with no wait, once.
    Task<Attempt> acquire(Job& job, LockClaim& claim, Duration wait,
                          BetweenTries betweenTries = {});
    Task<> release(Job& job, LockClaim& claim);

    /// Takes the lock again while holding it. A kind that is not re-entrant waits for itself, and
    /// can win `again` only once the first lease has run out.
    virtual Task<Attempt> reenter(Job& job, LockClaim& claim, LockClaim& again);
    virtual Task<> leave(Job& job, LockClaim& claim, LockClaim& again);

    /// Resets the lease: Renewed, RenewalRefused or RenewalFailed.
    virtual Task<LockEventKind> renew(Job& job, LockClaim& claim) = 0;

protected:
    /// On Granted the claim believes.
    virtual Task<Attempt> tryOnce(Job& job, LockClaim& claim) = 0;
    /// After a refusal, waits for the lock until the deadline. By default it sleeps and retries.
    virtual Task<Attempt> await(Job& job, LockClaim& claim, Time deadline,
                                const BetweenTries& betweenTries);
    virtual Task<> unlock(Job& job, LockClaim& claim) = 0;
    [[nodiscard]] virtual bool expires() const { return true; }

    Node& m_node;
    std::string m_client; ///< A UUID, new each time the node starts.

private:
    Task<Attempt> takeUp(Job& job, LockClaim& claim);

    Ledger& m_ledger;
};

std::unique_ptr<Lock> makeLock(Node& node, Ledger& ledger);

std::unique_ptr<Lock> makeLocalLock(Node& node, Ledger& ledger);
std::unique_ptr<Lock> makeStringLock(Node& node, Ledger& ledger);
std::unique_ptr<Lock> makeRedissonLock(Node& node, Ledger& ledger);
std::unique_ptr<Lock> makeRedlock(Node& node, Ledger& ledger);

} // namespace cachestorm
