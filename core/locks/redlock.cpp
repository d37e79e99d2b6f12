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

using SiteObserver = std::function<CommandObserver(int site)>;

void sendToAll(Job& job, const Command& command, const SiteObserver& observerFor,
               const std::shared_ptr<Votes>& votes) {
    Network& network = job.node->network();
    for (int site = 0; site < redlockServers; ++site) {
        CommandObserver observer = observerFor(site);
        const bool lost = job.node->takeReplyLoss();
        observer.onArrival = [votes, lost, &job, asker = job.waker()](const Reply& reply) {
            if (lost) {
                return;
            }
            if (!reply.failed()) {
                --votes->silent;
                votes->yes += isAffirmative(reply) ? 1 : 0;
            }
            if (--votes->awaited == 0) {
                job.wakeAfterOverhead(asker);
            }
        };
        network.send(network.lockServer(site), command, std::move(observer));
    }
}

/// Asks the five servers at once. An answer that takes longer than the lease is of no use.
Task<Votes> askAll(Job& job, LockState& state, Step step, Command command,
                   SiteObserver observerFor) {
    const auto votes = std::make_shared<Votes>();
    job.trace.begin(step, job.now(), command);
    sendToAll(job, command, observerFor, votes);
    job.giveUpAt(job.app().loop,
                 job.now() + std::min(state.lease, job.settings().app.redisTimeout));
    co_await job.suspend();
    job.trace.end(job.now(), fmt::format("{}/{}", votes->yes, redlockServers));
    co_return *votes;
}

Task<Votes> setOnAll(Job& job, LockState& state) {
    return askAll(job, state, Step::TryLock, setIfAbsent(state), [&state](int site) {
        return CommandObserver{
            {}, [kept = state.shared_from_this(), site](const Reply& reply, Time sent) {
                if (isAffirmative(reply)) {
                    kept->noteReply(LockEventKind::Set, site, sent, kept->lease);
                }
            }};
    });
}

Task<Votes> renewOnAll(Job& job, LockState& state) {
    return askAll(job, state, Step::Renew, renewIfOwner(state),
                  [&state](int site) { return state.renewObserver(site); });
}

Task<Votes> deleteOnAll(Job& job, LockState& state) {
    return askAll(job, state, Step::Unlock, deleteIfOwner(state), [&state](int site) {
        return state.deleteObserver(site, LockEventKind::Deleted);
    });
}

/// A majority of five independent servers, won within the lease less an allowance for drift.
class Redlock final : public Lock {
public:
    using Lock::Lock;

    Task<LockEventKind> renew(Job& job, LockState& state) override {
        const Votes votes = co_await renewOnAll(job, state);
        if (votes.yes >= redlockQuorum) {
            co_return LockEventKind::Renewed;
        }
        co_return votes.yes + votes.silent >= redlockQuorum ? LockEventKind::RenewalFailed
                                                            : LockEventKind::RenewalRefused;
    }

private:
    Task<Attempt> tryOnce(Job& job, LockState& state) override {

        // The clean-up after a refusal must remove nothing but this try's keys.
        state.token = newToken();
        const Time validUntil = job.now() + state.lease - redlockDriftOf(state.lease);
        const Votes votes = co_await setOnAll(job, state);
        if (votes.yes >= redlockQuorum && job.now() < validUntil) {
            state.believe();
            co_return Attempt::Granted;
        }
        job.app().recorder.count(Counter::LockRefused);
        co_await deleteOnAll(job, state);
        co_return Attempt::Refused;
    }

    Task<> unlock(Job& job, LockState& state) override {
        if (!state.believed) {
            state.token = newToken();
        }
        state.letGo();
        co_await deleteOnAll(job, state);
    }

    std::string newToken() { return fmt::format("{}:{}", m_client->id, ++m_tries); }

    std::uint64_t m_tries = 0;
};

} // namespace

std::unique_ptr<Lock> makeRedlock(Node& node) {
    return std::make_unique<Redlock>(node);
}

} // namespace cachestorm
