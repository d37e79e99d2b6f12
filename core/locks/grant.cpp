#include "core/locks/grant.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

constexpr Duration replicaPatience = std::chrono::seconds(1);

bool noteTry(LockState& state, const GrantRequest& request, const Reply& reply, Time sent) {
    if (reply.failed()) {
        return false;
    }
    const bool granted = request.isGrant(reply, state);
    if (granted) {
        state.noteGrant(sent, request.ttl);
    } else {
        state.node.app().recorder.count(Counter::LockRefused);
    }
    return granted;
}

/// The two replies of a try with WAIT: the job is woken by a refusal, or by WAIT's answer.
struct ConfirmedTry {
    LockStatePtr state;
    GrantRequest request;
    Job* job;
    Waker asker;
    Time grantedAt = never;
};

void sendConfirmed(const std::shared_ptr<ConfirmedTry>& attempt) {
    Node& node = attempt->state->node;
    Recorder& recorder = node.app().recorder;
    const auto answer = [attempt, &node](const Reply& reply) {
        node.network().receive(reply, [attempt](const Reply& arrived) {
            attempt->job->deliver(attempt->asker, arrived);
        });
    };
    node.network().cache().sendAndAwaitReplica(
        attempt->request.command, replicaPatience,
        [attempt, answer, &recorder, sent = recorder.tick()](const Reply& reply) {
            const Time now = recorder.tick();
            if (!noteTry(*attempt->state, attempt->request, reply, sent)) {
                answer(reply);
                return false;
            }
            attempt->grantedAt = now;
            if (attempt->asker.pending()) {
                attempt->job->trace.end(now, reply);
                attempt->job->trace.begin(
                    Step::AwaitReplica, now,
                    Command::of("WAIT", "1", millisecondsWord(replicaPatience)));
            } else {
                attempt->state->note(LockEventKind::Unheard);
            }
            return true;
        },
        answer);
}

Task<Attempt> askForConfirmedGrant(Job& job, LockState& state, GrantRequest request,
                                   Command (*undo)(const LockState&)) {
    const auto attempt = std::make_shared<ConfirmedTry>(
        ConfirmedTry{state.shared_from_this(), request, &job, job.waker()});
    Network& network = job.node->network();
    network.pass(network.cache(), [attempt] { sendConfirmed(attempt); });
    const Reply& reply = co_await job.awaitReply(Step::TryLock, request.command);
    if (attempt->grantedAt == never) {
        co_return reply.failed() ? Attempt::Error : Attempt::Refused;
    }
    if (!reply.failed() && reply.integer > 0) {
        state.believe();
        co_return Attempt::Granted;
    }
    job.app().recorder.count(Counter::LockRefused);
    const Command command = undo(state);
    co_await job.ask(Step::Unlock, command, state.deleteObserver(0, LockEventKind::Deleted));
    co_return Attempt::Refused;
}

/// The holder believes that it has the lock from the reply's arrival, even if its node is paused.
CommandObserver grantObserver(Job& job, LockState& state, const GrantRequest& request) {
    return {{},
            [kept = state.shared_from_this(), request](const Reply& reply, Time sent) {
                noteTry(*kept, request, reply, sent);
            },
            [kept = state.shared_from_this(), isGrant = request.isGrant,
             asker = job.waker()](const Reply& reply) {
                if (reply.failed() || !isGrant(reply, *kept)) {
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

Task<Attempt> askForGrant(Job& job, LockState& state, GrantRequest request,
                          Command (*undo)(const LockState&)) {
    if (request.awaitsReplica) {
        co_return co_await askForConfirmedGrant(job, state, request, undo);
    }
    const Reply& reply =
        co_await job.ask(Step::TryLock, request.command, grantObserver(job, state, request));
    if (reply.failed()) {
        co_return Attempt::Error;
    }
    co_return state.believed ? Attempt::Granted : Attempt::Refused;
}

Task<LockEventKind> askToRenew(Job& job, LockState& state, Command command) {
    const Reply& reply = co_await job.ask(Step::Renew, command, state.renewObserver(0));
    if (reply.failed()) {
        co_return LockEventKind::RenewalFailed;
    }
    co_return reply.integer == 1 ? LockEventKind::Renewed : LockEventKind::RenewalRefused;
}

} // namespace cachestorm
