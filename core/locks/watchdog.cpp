#include "core/locks/watchdog.h"

namespace cachestorm {
namespace {

Task<Answer> renewLease(Job& job, Lock& lock, LockStatePtr state) {
    if (state->watched) {
        const LockEventKind result = co_await lock.renew(job, *state);
        // A renewal that was refused because the holder had just unlocked is not a lost lock.
        if (state->watched || result == LockEventKind::Renewed) {
            state->note(result);
        }
        if (state->worker != nullptr) {
            state->worker->trace.append(job.trace);
        }
        state->watched = state->watched && result != LockEventKind::RenewalRefused;
    }
    if (state->watched) {
        startWatchdog(lock, *state);
    }
    co_return Answer{};
}

} // namespace

void startWatchdog(Lock& lock, LockState& state) {
    state.watched = true;
    const Time due = state.node.app().recorder.now() + renewalPeriodOf(state.lease);
    state.node.at(due, [&lock, kept = state.shared_from_this()] {
        if (kept->watched) {
            kept->node.spawn([&](Job& job) { return renewLease(job, lock, kept); });
        }
    });
}

} // namespace cachestorm
