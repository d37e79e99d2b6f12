#include "core/locks/grant.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

constexpr Duration replicaPatience = std::chrono::seconds(1);

bool noteTry(LockClaim& claim, const GrantRequest& request, const Reply& reply, Time sent) {
    if (reply.failed()) {
        return false;
    }
    const bool granted = request.isGrant(reply, claim);
    if (granted) {
        claim.noteReply(LockEventKind::Set, 0, sent, request.ttl);
    } else {
        claim.node.app().recorder.count(Counter::LockRefused);
    }
    return granted;
}

/// The two replies of a try with WAIT: the job is woken by a refusal, or by WAIT's answer.
struct ConfirmedTry {
    ClaimPtr claim;
    GrantRequest request;
    Job* job;
    Waker asker;
    Time grantedAt = never;
};

void sendConfirmed(const std::shared_ptr<ConfirmedTry>& attempt) {
    Node& node = attempt->claim->node;
    Recorder& recorder = node.app().recorder;
    node.network().cache().sendAndAwaitReplica(
        attempt->request.command, replicaPatience,
        [attempt, &recorder, sent = recorder.tick()](const Reply& reply) {
            const Time now = recorder.tick();
            if (!noteTry(*attempt->claim, attempt->request, reply, sent)) {
                attempt->job->deliver(attempt->asker, reply);
                return false;
            }
            attempt->grantedAt = now;
            if (attempt->asker.pending()) {
                attempt->job->trail.end(now, reply);
                attempt->job->trail.begin(
                    Step::AwaitReplica, now,
                    Command::of("WAIT", "1", millisecondsWord(replicaPatience)));
            } else {
                attempt->claim->note(LockEventKind::Unheard);
            }
            return true;
        },
        [attempt](const Reply& reply) { attempt->job->deliver(attempt->asker, reply); });
}

Task<Attempt> askForConfirmedGrant(Job& job, LockClaim& claim, GrantRequest request,
                                   Command (*undo)(const LockClaim&)) {
    const auto attempt = std::make_shared<ConfirmedTry>(
        ConfirmedTry{claim.shared_from_this(), request, &job, job.waker()});
    job.node->network().pass([attempt] { sendConfirmed(attempt); });
    const Reply& reply = co_await job.awaitReply(Step::TryLock, request.command);
    if (attempt->grantedAt == never) {
        co_return reply.failed() ? Attempt::Error : Attempt::Refused;
    }
    if (!reply.failed() && reply.integer > 0) {
        claim.believe();
        co_return Attempt::Granted;
    }
    job.app().recorder.count(Counter::LockRefused);
    const Command command = undo(claim);
    co_await job.ask(Step::Unlock, command, claim.deleteTap(0, LockEventKind::Deleted));
    co_return Attempt::Refused;
}

/// The holder believes from the reply's arrival, even if its node is paused just then.
Tap grantTap(Job& job, LockClaim& claim, const GrantRequest& request) {
    return {{},
            [kept = claim.shared_from_this(), request, asker = job.waker()](const Reply& reply,
                                                                            Time sent) {
                if (!noteTry(*kept, request, reply, sent)) {
                    return;
                }
                if (asker.pending()) {
                    kept->believe();
                } else {
                    kept->note(LockEventKind::Unheard);
                }
            }};
}

} // namespace

Task<Attempt> askForGrant(Job& job, LockClaim& claim, GrantRequest request,
                          Command (*undo)(const LockClaim&)) {
    if (job.settings().lock.replicaAck) {
        co_return co_await askForConfirmedGrant(job, claim, request, undo);
    }
    const Reply& reply =
        co_await job.ask(Step::TryLock, request.command, grantTap(job, claim, request));
    if (reply.failed()) {
        co_return Attempt::Error;
    }
    co_return claim.believed ? Attempt::Granted : Attempt::Refused;
}

Task<LockEventKind> askToRenew(Job& job, LockClaim& claim, Command command) {
    const Reply& reply = co_await job.ask(Step::Renew, command, claim.renewTap(0));
    if (reply.failed()) {
        co_return LockEventKind::RenewalFailed;
    }
    co_return reply.integer == 1 ? LockEventKind::Renewed : LockEventKind::RenewalRefused;
}

} // namespace cachestorm
