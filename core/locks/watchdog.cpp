#include "core/locks/watchdog.h"

namespace cachestorm {
namespace {

Task<Answer> renewLease(Job& job, Lock& lock, ClaimPtr claim) {
    if (claim->watched) {
        const LockEventKind result = co_await lock.renew(job, *claim);
        // A refusal that the holder's own unlock overtook is no loss.
        if (claim->watched || result == LockEventKind::Renewed) {
            claim->note(result);
        }
        if (claim->worker != nullptr) {
            claim->worker->trail.append(job.trail);
        }
        claim->watched = claim->watched && result != LockEventKind::RenewalRefused;
    }
    if (claim->watched) {
        startWatchdog(lock, *claim);
    }
    co_return Answer{};
}

} // namespace

void startWatchdog(Lock& lock, LockClaim& claim) {
    claim.watched = true;
    const Time due = claim.node.app().recorder.now() + renewalPeriodOf(claim.lease);
    claim.node.at(due, [&lock, kept = claim.shared_from_this()] {
        if (kept->watched) {
            kept->node.spawn([&](Job& job) { return renewLease(job, lock, kept); });
        }
    });
}

} // namespace cachestorm
