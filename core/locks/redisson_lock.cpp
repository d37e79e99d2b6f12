#include "core/locks/grant.h"
#include "core/node/known_script.h"
#include "core/runtime/on_exit.h"

#include <unordered_map>

namespace cachestorm {
namespace {

// Replies nil, or the TTL of somebody else's lock. With a token counter as a second key, a grant
// replies with a list that holds the token.
const KnownScript hashLockScript("rlock-acquire", R"(
local lock, owner = KEYS[1], ARGV[2]
if redis.call('EXISTS', lock) == 1 and redis.call('HEXISTS', lock, owner) == 0 then
  return redis.call('PTTL', lock)
end
redis.call('HINCRBY', lock, owner, 1)
redis.call('PEXPIRE', lock, ARGV[1])
if KEYS[2] then return {redis.call('INCR', KEYS[2])} end)");

// Replies nil to a stranger, 0 while holds remain, and 1 once the lock is gone.
const KnownScript hashUnlockScript("rlock-release", R"(
local lock, owner = KEYS[1], ARGV[2]
local holds = redis.call('HGET', lock, owner)
if not holds then return nil end
if tonumber(holds) > 1 then
  redis.call('HINCRBY', lock, owner, -1)
  redis.call('PEXPIRE', lock, ARGV[1])
  return 0
end
redis.call('DEL', lock)
redis.call(ARGV[3], KEYS[2], 0)
return 1)");

const KnownScript hashRenewScript("rlock-renew", R"(
if redis.call('HEXISTS', KEYS[1], ARGV[2]) == 0 then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[1]))");

std::string channelOf(const LockClaim& claim) {
    return "redisson_lock__channel:{" + claim.name + "}";
}

Command hashUnlockAs(const LockClaim& claim, const std::string& owner) {
    return Command::script(hashUnlockScript, 2, claim.name, channelOf(claim),
                           millisecondsWord(claim.lease), owner,
                           claim.node.app().cluster ? "SPUBLISH" : "PUBLISH");
}

Command hashUnlock(const LockClaim& claim) {
    return hashUnlockAs(claim, claim.token);
}

Command hashLock(const LockClaim& claim) {
    const AppContext& app = claim.node.app();
    const std::string lease = millisecondsWord(claim.lease);
    if (app.settings.cache.guard == Guard::Token) {
        return Command::script(hashLockScript, 2, claim.name, app.keys.beside("token", claim.name),
                               lease, claim.token);
    }
    return Command::script(hashLockScript, 1, claim.name, lease, claim.token);
}

bool isHashGrant(const Reply& reply, LockClaim& claim) {
    if (reply.kind == Reply::Kind::Integer) {
        // A key lives through the millisecond in which its TTL reads 0.
        const std::chrono::milliseconds left(std::max<std::int64_t>(reply.integer, 1));
        claim.ttlSeen = reply.integer < 0 ? never : left;
        return false;
    }
    if (reply.kind == Reply::Kind::Array) {
        claim.fence = reply.elements.at(0).integer;
    }
    return true;
}

Tap reentryTap(LockClaim& claim) {
    return {{}, [kept = claim.shared_from_this()](const Reply& reply, Time sent) {
                if (!reply.failed()) {
                    const bool granted = isHashGrant(reply, *kept);
                    kept->noteReply(granted ? LockEventKind::Extended : LockEventKind::NotOwner, 0,
                                    sent, kept->lease);
                }
            }};
}

/// For the unlock of a re-entry, which leaves the key there unless it was lost in between.
Tap leavingTap(LockClaim& claim) {
    Witness& witness = claim.node.app().witness;
    return {[&witness, name = claim.name] { witness.deleting(name); },
            [&witness, kept = claim.shared_from_this()](const Reply& reply, Time sent) {
                const bool owner = reply.kind == Reply::Kind::Integer;
                if (!reply.failed()) {
                    kept->noteReply(owner && reply.integer == 0 ? LockEventKind::Extended
                                                                : LockEventKind::NotOwner,
                                    0, sent, kept->lease);
                }
                witness.replied(kept->name, owner && reply.integer == 1);
            }};
}

/// Redisson's RLock on the wire: a hash of hold counts, and a message on the last unlock.
class RedissonLock final : public Lock {
public:
    using Lock::Lock;

    Task<Attempt> reenter(Job& job, LockClaim& claim, LockClaim& again) override {
        if (isStranger(job)) {
            again.token = poolThread();
            co_return co_await Lock::reenter(job, claim, again);
        }
        const Command command = hashLock(claim);
        const Reply& reply = co_await job.ask(Step::Reenter, command, reentryTap(claim));
        if (reply.kind != Reply::Kind::Integer) {
            co_return reply.failed() ? Attempt::Error : Attempt::Granted;
        }
        // The lock has passed to another, so this is a wait like any other.
        co_return co_await acquire(job, again, job.settings().lock.wait);
    }

    Task<> leave(Job& job, LockClaim& claim, LockClaim& again) override {
        if (again.believed) {
            co_await unlock(job, again);
        } else {
            const Command command = hashUnlock(claim);
            co_await job.ask(Step::Unlock, command, leavingTap(claim));
        }
    }

    Task<LockEventKind> renew(Job& job, LockClaim& claim) override {
        return askToRenew(job, claim,
                          Command::script(hashRenewScript, 1, claim.name,
                                          millisecondsWord(claim.lease), claim.token));
    }

private:
    /// What a node's waiters on one lock share: one subscription, and a permit for each message.
    struct Entry {
        int waiters = 0;
        bool subscribed = false;
        Semaphore confirmed;
        Semaphore messages;
    };

    Task<Attempt> tryOnce(Job& job, LockClaim& claim) override {
        return askForGrant(job, claim, {hashLock(claim), isHashGrant, claim.lease}, hashUnlock);
    }

    Task<Attempt> block(Job& job, LockClaim& claim, Time deadline) override {
        Entry& entry = join(claim);
        const OnExit quit([this, &claim] { part(claim); });
        Loop& loop = job.app().loop;
        if (!entry.subscribed) {
            job.trail.begin(Step::AwaitLock, job.now(), subscription(claim));
            const bool confirmed = co_await entry.confirmed.acquire(job, loop, deadline);
            job.trail.end(job.now(), confirmed ? "OK" : "");
        }
        while (job.now() < deadline) {
            claim.ttlSeen = Duration::zero();
            const Attempt attempt = co_await tryOnce(job, claim);
            if (attempt != Attempt::Refused || job.now() >= deadline) {
                co_return attempt;
            }
            const Time until = job.now() + std::min(claim.ttlSeen, deadline - job.now());
            job.trail.begin(Step::AwaitLock, job.now());
            const bool woken = co_await entry.messages.acquire(job, loop, until);
            job.trail.end(job.now(), woken ? "message 0" : "");
        }
        co_return Attempt::Refused;
    }

    Task<> unlock(Job& job, LockClaim& claim) override {
        if (isStranger(job)) {
            const Command asPoolThread = hashUnlockAs(claim, poolThread());
            co_await job.ask(Step::Unlock, asPoolThread);
            claim.note(LockEventKind::UnlockRefused);
            claim.stopBelieving(LockEventKind::Abandoned);
            co_return;
        }
        claim.stopBelieving(LockEventKind::Unlocking);
        const Command command = hashUnlock(claim);
        co_await job.ask(Step::Unlock, command, claim.deleteTap(0, LockEventKind::Deleted));
    }

    /// Without the hand-over, a rebuild thread acts under its own id.
    static bool isStranger(const Job& job) {
        return job.kind == Job::Kind::Rebuild && !job.settings().lock.handoff;
    }

    [[nodiscard]] std::string poolThread() const { return m_client + ":0"; }

    [[nodiscard]] Command subscription(const LockClaim& claim) const {
        return Command::of(m_node.app().cluster ? "SSUBSCRIBE" : "SUBSCRIBE", channelOf(claim));
    }

    Entry& join(const LockClaim& claim) {
        Entry& entry = m_entries[claim.key];
        if (entry.waiters++ == 0) {
            m_node.network().subscribe(
                channelOf(claim), [this, key = claim.key] { onSubscribed(key); },
                [this, key = claim.key] { onMessage(key); });
        }
        return entry;
    }

    void part(const LockClaim& claim) {
        if (--m_entries.at(claim.key).waiters == 0) {
            m_entries.erase(claim.key);
            m_node.network().cache().unsubscribe(channelOf(claim));
        }
    }

    void onSubscribed(KeyId key) {
        if (const auto found = m_entries.find(key); found != m_entries.end()) {
            found->second.subscribed = true;
            found->second.confirmed.add(found->second.waiters);
        }
    }

    void onMessage(KeyId key) {
        if (const auto found = m_entries.find(key); found != m_entries.end()) {
            found->second.messages.release();
        }
    }

    std::unordered_map<KeyId, Entry> m_entries;
};

} // namespace

std::unique_ptr<Lock> makeRedissonLock(Node& node) {
    return std::make_unique<RedissonLock>(node);
}

} // namespace cachestorm
