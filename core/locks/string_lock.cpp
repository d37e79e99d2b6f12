#include "core/locks/grant.h"
#include "core/locks/token_commands.h"
#include "core/node/known_script.h"

namespace cachestorm {
namespace {

const KnownScript fencedSetScript("lock-with-token", R"(
if redis.call('SETNX', KEYS[1], ARGV[1]) == 0 then return 0 end
if ARGV[2] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return redis.call('INCR', KEYS[2]))");

bool isPlainGrant(const Reply& reply, LockState& /*state*/) {
    return isAffirmative(reply);
}

bool isFencingToken(const Reply& reply, LockState& state) {
    state.fence = reply.integer;
    return state.fence > 0;
}

CommandObserver expiryObserver(LockState& state) {
    return {{}, [kept = state.shared_from_this()](const Reply& reply, Time sent) {
                if (!reply.failed()) {
                    kept->noteReply(reply.integer == 1 ? LockEventKind::Expiring
                                                       : LockEventKind::NotOwner,
                                    0, sent, kept->lease);
                }
            }};
}

CommandObserver ownerCheckObserver(LockState& state) {
    return {{}, [kept = state.shared_from_this()](const Reply& reply, Time sent) {
                if (!reply.failed()) {
                    const bool own = !reply.isNil() && reply.text == kept->token;
                    kept->noteReply(own ? LockEventKind::Checked : LockEventKind::NotOwner, 0,
                                    sent);
                }
            }};
}

/// SET NX with a token, in its sound form and in each of the well-known broken ones.
class StringLock final : public Lock {
public:
    using Lock::Lock;

    Task<LockEventKind> renew(Job& job, LockState& state) override {
        return askToRenew(job, state, renewIfOwner(state));
    }

private:
    [[nodiscard]] const Settings& settings() const { return m_node.app().settings; }

    [[nodiscard]] GrantRequest requestFor(const LockState& state) const {
        const bool atomic = settings().lock.acquire == LockAcquire::Atomic;
        const Duration ttl = atomic ? state.lease : never;
        if (settings().cache.guard == Guard::Token) {
            return {Command::script(fencedSetScript, 2, state.name,
                                    m_node.app().keys.beside("token", state.name), state.token,
                                    atomic ? millisecondsWord(ttl) : "0"),
                    isFencingToken, ttl};
        }
        return {atomic ? setIfAbsent(state) : Command::of("SETNX", state.name, state.token),
                isPlainGrant, ttl};
    }

    Task<Attempt> tryOnce(Job& job, LockState& state) override {
        GrantRequest request = requestFor(state);
        request.awaitsReplica = settings().lock.replicaAck;
        const Attempt attempt = co_await askForGrant(job, state, request, deleteIfOwner);
        if (attempt == Attempt::Granted && settings().lock.acquire == LockAcquire::TwoStep) {
            co_await job.reach(Step::LockSet);
            const Command expire =
                Command::of("PEXPIRE", state.name, millisecondsWord(state.lease));
            co_await job.ask(Step::ExpireLock, expire, expiryObserver(state));
        }
        co_return attempt;
    }

    Task<> unlock(Job& job, LockState& state) override {
        const LockRelease release = settings().lock.release;
        const LockEventKind blindDeletion =
            state.believed ? LockEventKind::DeletedAny : LockEventKind::DeletedAsLoser;
        if (release == LockRelease::GetDel) {
            const Command get = Command::of("GET", state.name);
            const Reply& owner = co_await job.ask(Step::CheckOwner, get, ownerCheckObserver(state));
            if (owner.kind != Reply::Kind::Text || owner.text != state.token) {
                state.letGo();
                co_return;
            }
            co_await job.reach(Step::UnlockChecked);
        }
        state.letGo();
        const bool compares = release == LockRelease::Lua;
        const Command command = compares ? deleteIfOwner(state) : Command::of("DEL", state.name);
        const LockEventKind deletion = compares ? LockEventKind::Deleted : blindDeletion;
        const Reply& reply =
            co_await job.ask(Step::Unlock, command, state.deleteObserver(0, deletion));
        if (isAffirmative(reply)) {
            job.trace.keep();
        }
    }
};

} // namespace

std::unique_ptr<Lock> makeStringLock(Node& node) {
    return std::make_unique<StringLock>(node);
}

} // namespace cachestorm
