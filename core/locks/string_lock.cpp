#include "core/locks/grant.h"
#include "core/locks/token_commands.h"
#include "core/node/known_script.h"

namespace cachestorm {
namespace {

const KnownScript fencedSetScript("lock-with-token", R"(
if redis.call('SETNX', KEYS[1], ARGV[1]) == 0 then return 0 end
if ARGV[2] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return redis.call('INCR', KEYS[2]))");

bool isPlainGrant(const Reply& reply, LockClaim& /*claim*/) {
    return isAffirmative(reply);
}

bool isFencingToken(const Reply& reply, LockClaim& claim) {
    claim.fence = reply.integer;
    return claim.fence > 0;
}

Tap expiryTap(LockClaim& claim) {
    return {{}, [kept = claim.shared_from_this()](const Reply& reply, Time sent) {
                if (!reply.failed()) {
                    kept->noteReply(reply.integer == 1 ? LockEventKind::Expiring
                                                       : LockEventKind::NotOwner,
                                    0, sent, kept->lease);
                }
            }};
}

Tap ownerCheckTap(LockClaim& claim) {
    return {{}, [kept = claim.shared_from_this()](const Reply& reply, Time sent) {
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

    Task<LockEventKind> renew(Job& job, LockClaim& claim) override {
        return askToRenew(job, claim, renewIfOwner(claim));
    }

private:
    [[nodiscard]] const Settings& settings() const { return m_node.app().settings; }

    [[nodiscard]] GrantRequest requestFor(const LockClaim& claim) const {
        const bool atomic = settings().lock.acquire == LockAcquire::Atomic;
        const Duration ttl = atomic ? claim.lease : never;
        if (settings().cache.guard == Guard::Token) {
            return {Command::script(fencedSetScript, 2, claim.name,
                                    m_node.app().keys.beside("token", claim.name), claim.token,
                                    atomic ? millisecondsWord(ttl) : "0"),
                    isFencingToken, ttl};
        }
        return {atomic ? setIfAbsent(claim) : Command::of("SETNX", claim.name, claim.token),
                isPlainGrant, ttl};
    }

    Task<Attempt> tryOnce(Job& job, LockClaim& claim) override {
        const Attempt attempt = co_await askForGrant(job, claim, requestFor(claim), deleteIfOwner);
        if (attempt == Attempt::Granted && settings().lock.acquire == LockAcquire::TwoStep) {
            co_await job.reach(Step::LockSet);
            const Command expire =
                Command::of("PEXPIRE", claim.name, millisecondsWord(claim.lease));
            co_await job.ask(Step::ExpireLock, expire, expiryTap(claim));
        }
        co_return attempt;
    }

    Task<> unlock(Job& job, LockClaim& claim) override {
        const LockRelease release = settings().lock.release;
        if (release == LockRelease::GetDel) {
            const Command get = Command::of("GET", claim.name);
            const Reply& owner = co_await job.ask(Step::CheckOwner, get, ownerCheckTap(claim));
            if (owner.kind != Reply::Kind::Text || owner.text != claim.token) {
                claim.stopBelieving(LockEventKind::Unlocking);
                co_return;
            }
            co_await job.reach(Step::UnlockChecked);
        }
        claim.stopBelieving(LockEventKind::Unlocking);
        const bool compares = release == LockRelease::Lua;
        const Command command = compares ? deleteIfOwner(claim) : Command::of("DEL", claim.name);
        const LockEventKind deletion =
            compares ? LockEventKind::Deleted : LockEventKind::DeletedAny;
        co_await job.ask(Step::Unlock, command, claim.deleteTap(0, deletion));
    }
};

} // namespace

std::unique_ptr<Lock> makeStringLock(Node& node) {
    return std::make_unique<StringLock>(node);
}

} // namespace cachestorm
