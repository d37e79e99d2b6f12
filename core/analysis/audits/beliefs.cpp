#include "core/analysis/audits/beliefs.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

void checkOverlap(TrackedLock& lock, Time at, LockObserver& observer) {
    const auto first = std::ranges::find_if(lock.claims, &Claim::believes);
    const bool overlapping = std::any_of(first, lock.claims.end(), [&](const Claim& other) {
        return other.believes() && other.request != first->request;
    });
    if (std::exchange(lock.overlapping, overlapping) != overlapping) {
        observer.overlapChanged(lock.key, at, overlapping);
    }
}

} // namespace

void beginBelief(TrackedLock& lock, Claim& claim, Time at, LockObserver& observer) {
    if (claim.acquired() || claim.crashedAt != never) {
        return;
    }
    claim.believed.from = at;
    if (!claim.isGrant()) {
        std::array<Time, redlockServers> starts{};
        std::ranges::transform(claim.tenures, starts.begin(), [](const Tenure& tenure) {
            return tenure.end == LockEnd::Released ? never : tenure.from;
        });
        std::ranges::sort(starts);
        claim.heldFrom = std::min(starts[redlockQuorum - 1], at);
        observer.granted(claim, claim.heldFrom, lock.claims);
    }
    if (claim.isLocal()) {
        return;
    }
    Claim* latest = nullptr;
    for (Claim& other : lock.claims) {
        if (other.believes() && other.request != claim.request) {
            latest = &other;
        }
    }
    if (latest != nullptr) {
        // After a pause the newcomer may be the one whose key has gone.
        const bool cameTooLate = claim.heldFrom < latest->heldFrom;
        Claim& loser = cameTooLate ? claim : *latest;
        const Claim& winner = cameTooLate ? *latest : claim;
        if (!loser.rival) {
            loser.rival = {winner.request, winner.node, {at, never}};
        }
    }
    checkOverlap(lock, at, observer);
}

void endBelief(TrackedLock& lock, Claim& claim, Time at, LockObserver& observer) {
    if (!claim.believes()) {
        return;
    }
    claim.believed.to = at;
    for (Claim& other : lock.claims) {
        if (other.rival && (&other == &claim || other.rival->request == claim.request)) {
            other.rival->together.to = std::min(other.rival->together.to, at);
        }
    }
    if (lock.overlapping) {
        checkOverlap(lock, at, observer);
    }
}

} // namespace cachestorm
