#include "core/locks/lock.h"
#include "core/locks/token_commands.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

struct Votes {
    int yes = 0;
    int silent = redlockServers; ///< Unreachable, or not heard yet.
    int awaited = redlockServers;
};

using SiteTap = std::function<Tap(int site)>;

void sendToAll(Job& job, const Command& command, const SiteTap& tapFor,
               const std::shared_ptr<Votes>& votes) {
    Network& network = job.node->network();
    for (int site = 0; site < redlockServers; ++site) {
        Tap tap = tapFor(site);
        tap.onReply = [votes, asker = job.waker(),
                       note = std::move(tap.onReply)](const Reply& reply, Time sent) {
            note(reply, sent);
            if (!reply.failed()) {
                --votes->silent;
                votes->yes += isAffirmative(reply) ? 1 : 0;
            }
            if (--votes->awaited == 0) {
                asker.wake();
            }
        };
        network.send(network.lockServer(site), command, std::move(tap));
    }
}

/// Asks the five servers at once. An answer that takes longer than the lease is of no use.
Task<Votes> askAll(Job& job, LockClaim& claim, Step step, Command command, SiteTap tapFor) {
    const auto votes = std::make_shared<Votes>();
    job.trail.begin(step, job.now(), command);
    sendToAll(job, command, tapFor, votes);
    job.giveUpAt(job.app().loop,
                 job.now() + std::min(claim.lease, job.settings().app.redisTimeout));
    co_await job.suspend();
    job.trail.end(job.now(), fmt::format("{}/{}", votes->yes, redlockServers));
    co_return *votes;
}

Task<Votes> setOnAll(Job& job, LockClaim& claim) {
    return askAll(job, claim, Step::TryLock, setIfAbsent(claim), [&claim](int site) {
        return Tap{{}, [kept = claim.shared_from_this(), site](const Reply& reply, Time sent) {
                       if (isAffirmative(reply)) {
                           kept->noteReply(LockEventKind::Set, site, sent, kept->lease);
                       }
                   }};
    });
}

Task<Votes> renewOnAll(Job& job, LockClaim& claim) {
    return askAll(job, claim, Step::Renew, renewIfOwner(claim),
                  [&claim](int site) { return claim.renewTap(site); });
}

Task<Votes> deleteOnAll(Job& job, LockClaim& claim) {
    return askAll(job, claim, Step::Unlock, deleteIfOwner(claim),
                  [&claim](int site) { return claim.deleteTap(site, LockEventKind::Deleted); });
}

/// A majority of five independent servers, won within the lease less an allowance for drift.
class Redlock final : public Lock {
public:
    using Lock::Lock;

    Task<LockEventKind> renew(Job& job, LockClaim& claim) override {
        const Votes votes = co_await renewOnAll(job, claim);
        if (votes.yes >= redlockQuorum) {
            co_return LockEventKind::Renewed;
        }
        co_return votes.yes + votes.silent >= redlockQuorum ? LockEventKind::RenewalFailed
                                                            : LockEventKind::RenewalRefused;
    }

private:
    Task<Attempt> tryOnce(Job& job, LockClaim& claim) override {

        const Time validUntil = job.now() + claim.lease - redlockDriftOf(claim.lease);
        const Votes votes = co_await setOnAll(job, claim);
        if (votes.yes >= redlockQuorum && job.now() < validUntil) {
            claim.believe();
            co_return Attempt::Granted;
        }
        job.app().recorder.count(Counter::LockRefused);
        co_await deleteOnAll(job, claim);
        co_return Attempt::Refused;
    }

    Task<> unlock(Job& job, LockClaim& claim) override {
        claim.stopBelieving(LockEventKind::Unlocking);
        co_await deleteOnAll(job, claim);
    }
};

} // namespace

std::unique_ptr<Lock> makeRedlock(Node& node) {
    return std::make_unique<Redlock>(node);
}

} // namespace cachestorm
