#include "core/locks/grant.h"
#include "core/node/known_script.h"
#include "core/runtime/on_exit.h"

#include <unordered_map>

namespace cachestorm {
namespace {

// Replies nil, or the TTL of somebody else's lock. A re-entry, and any grant with a token counter
// as a second key, replies with a list of the owner's holds and the token.
const KnownScript hashLockScript("rlock-acquire", R"(
local lock, owner = KEYS[1], ARGV[2]
if redis.call('EXISTS', lock) == 1 and redis.call('HEXISTS', lock, owner) == 0 then
  return redis.call('PTTL', lock)
end
local holds = redis.call('HINCRBY', lock, owner, 1)
redis.call('PEXPIRE', lock, ARGV[1])
if KEYS[2] then return {holds, redis.call('INCR', KEYS[2])} end
if holds > 1 then return {holds} end)");

// Replies nil to a caller that is not the owner, 0 while holds remain, and 1 once the lock is gone.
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

// A script, so that its key takes it to the lock's own primary.
const KnownScript countReplicasScript("count-replicas", R"(
return tonumber(string.match(redis.call('INFO', 'replication'), 'connected_slaves:(%d+)')))");

const KnownScript hashRenewScript("rlock-renew", R"(
if redis.call('HEXISTS', KEYS[1], ARGV[2]) == 0 then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[1]))");

std::string channelOf(const LockState& state) {
    return "redisson_lock__channel:{" + state.name + "}";
}

Command hashUnlockAs(const LockState& state, const std::string& owner) {
    return Command::script(hashUnlockScript, 2, state.name, channelOf(state),
                           millisecondsWord(state.lease), owner,
                           state.node.app().cluster ? "SPUBLISH" : "PUBLISH");
}

Command hashUnlock(const LockState& state) {
    return hashUnlockAs(state, state.token);
}

Command hashLock(const LockState& state) {
    const AppContext& app = state.node.app();
    const std::string lease = millisecondsWord(state.lease);
    if (app.settings.cache.guard == Guard::Token) {
        return Command::script(hashLockScript, 2, state.name, app.keys.beside("token", state.name),
                               lease, state.token);
    }
    return Command::script(hashLockScript, 1, state.name, lease, state.token);
}

bool isHashGrant(const Reply& reply, LockState& state) {
    if (reply.kind == Reply::Kind::Integer) {
        // A key lives through the millisecond in which its TTL reads 0.
        const std::chrono::milliseconds left(std::max<std::int64_t>(reply.integer, 1));
        state.ttlSeen = reply.integer < 0 ? never : left;
        return false;
    }
    state.holds = reply.elements.empty() ? 1 : reply.elements.front().integer;
    if (reply.elements.size() > 1) {
        state.fence = reply.elements[1].integer;
    }
    return true;
}

CommandObserver reentryObserver(LockState& state) {
    return {{}, [kept = state.shared_from_this()](const Reply& reply, Time sent) {
                if (!reply.failed()) {
                    const bool granted = isHashGrant(reply, *kept);
                    kept->noteReply(granted ? LockEventKind::Extended : LockEventKind::NotOwner, 0,
                                    sent, kept->lease);
                }
            }};
}

/// Redisson's RLock on the wire: a hash of hold counts, and a message on the last unlock.
class RedissonLock final : public Lock {
public:
    using Lock::Lock;

    Task<Attempt> reenter(Job& job, LockState& state, LockState& again) override {
        if (state.isStranger(job)) {
            co_return co_await Lock::reenter(job, state, again);
        }
        const Command command = hashLock(state);
        const Reply& reply = co_await job.ask(Step::Reenter, command, reentryObserver(state));
        if (reply.kind != Reply::Kind::Integer) {
            co_return reply.failed() ? Attempt::Error : Attempt::Granted;
        }
        // The lock has passed to another, so this is a wait like any other.
        co_return co_await acquire(job, again, job.settings().lock.wait);
    }

    Task<> leave(Job& job, LockState& state, LockState& again) override {
        if (again.believed) {
            co_await unlock(job, again);
        } else {
            const Command command = hashUnlock(state);
            co_await job.ask(Step::Unlock, command, state.leavingObserver());
        }
    }

    Task<LockEventKind> renew(Job& job, LockState& state) override {
        return askToRenew(job, state,
                          Command::script(hashRenewScript, 1, state.name,
                                          millisecondsWord(state.lease), state.token));
    }

private:
    /// What a node's waiters on one lock share: one subscription, and a permit for each message.
    struct Entry {
        int waiters = 0;
        bool subscribed = false;
        Semaphore confirmed;
        Semaphore messages;
    };

    Task<Attempt> tryOnce(Job& job, LockState& state) override {
        // As Redisson does, it counts the replicas again only after a try that none confirmed.
        const bool asksReplica = job.settings().lock.replicaAck;
        if (asksReplica && !m_hasReplica) {
            const Command count = Command::script(countReplicasScript, 1, state.name);
            const Reply& replicas = co_await job.ask(Step::AwaitReplica, count);
            if (replicas.failed()) {
                co_return Attempt::Error;
            }
            m_hasReplica = replicas.integer > 0;
        }
        const GrantRequest request{hashLock(state), isHashGrant, state.lease, m_hasReplica};
        state.holds = 0;
        const Attempt attempt = co_await askForGrant(job, state, request, hashUnlock);
        if (attempt == Attempt::Refused && state.holds > 0) {
            m_hasReplica = false;
        }
        co_return attempt;
    }

    Task<Attempt> block(Job& job, LockState& state, Time deadline) override {
        Entry& entry = join(state);
        const OnExit quit([this, &state] { part(state); });
        Loop& loop = job.app().loop;
        if (!entry.subscribed) {
            job.trace.begin(Step::AwaitLock, job.now(), subscription(state));
            const bool confirmed = co_await entry.confirmed.acquire(job, loop, deadline);
            job.trace.end(job.now(), confirmed ? "OK" : "");
        }
        while (job.now() < deadline) {
            state.ttlSeen = Duration::zero();
            const Attempt attempt = co_await tryOnce(job, state);
            if (attempt != Attempt::Refused || job.now() >= deadline) {
                co_return attempt;
            }
            const Time until = job.now() + std::min(state.ttlSeen, deadline - job.now());
            job.trace.begin(Step::AwaitLock, job.now());
            const bool woken = co_await entry.messages.acquire(job, loop, until);
            job.trace.end(job.now(), woken ? "message 0" : "");
        }
        co_return Attempt::Refused;
    }

    Task<> unlock(Job& job, LockState& state) override {
        if (state.isStranger(job)) {
            const Command asPoolThread = hashUnlockAs(state, handleFor(job).state().token);
            co_await job.ask(Step::Unlock, asPoolThread);
            state.note(LockEventKind::UnlockRefused);
            state.stopBelieving(LockEventKind::Abandoned);
            co_return;
        }
        state.letGo();
        const Command command = hashUnlock(state);
        co_await job.ask(Step::Unlock, command, state.deleteObserver(0, LockEventKind::Deleted));
    }

    [[nodiscard]] Command subscription(const LockState& state) const {
        return Command::of(m_node.app().cluster ? "SSUBSCRIBE" : "SUBSCRIBE", channelOf(state));
    }

    Entry& join(const LockState& state) {
        Entry& entry = m_entries[state.key];
        if (entry.waiters++ == 0) {
            m_node.subscribe(
                channelOf(state), [this, key = state.key] { onSubscribed(key); },
                [this, key = state.key](const std::string&) { onMessage(key); },
                [&node = m_node, key = state.key] {
                    node.app().recorder.note(LockEvent{
                        .key = key, .node = node.id(), .kind = LockEventKind::UnlockUnheard});
                });
        }
        return entry;
    }

    void part(const LockState& state) {
        if (--m_entries.at(state.key).waiters == 0) {
            m_entries.erase(state.key);
            m_node.network().cache().unsubscribe(channelOf(state));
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
    bool m_hasReplica = false;
};

} // namespace

std::unique_ptr<Lock> makeRedissonLock(Node& node) {
    return std::make_unique<RedissonLock>(node);
}

} // namespace cachestorm
