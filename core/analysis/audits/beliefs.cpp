#include "core/analysis/audits/beliefs.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

void checkOverlap(TrackedLock& lock, Time at, LockObserver& observer) {
    const auto first = std::ranges::find_if(lock.acquisitions, &Acquisition::believes);
    const bool overlapping =
        std::any_of(first, lock.acquisitions.end(), [&](const Acquisition& other) {
            return other.believes() && other.request != first->request;
        });
    if (std::exchange(lock.overlapping, overlapping) != overlapping) {
        observer.overlapChanged(lock.key, at, overlapping);
    }
}

} // namespace

void beginBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer) {
    if (acquisition.acquired() || acquisition.crashedAt != never) {
        return;
    }
    acquisition.believed.from = at;
    if (!acquisition.isGrant() && !acquisition.reentered) {
        std::array<Time, redlockServers> starts{};
        std::ranges::transform(acquisition.storedKeys, starts.begin(), [](const StoredKey& stored) {
            return stored.end == LockEnd::Released ? never : stored.from;
        });
        std::ranges::sort(starts);
        acquisition.heldFrom = std::min(starts[redlockQuorum - 1], at);
        observer.granted(acquisition, acquisition.heldFrom, lock.acquisitions);
    }
    if (acquisition.isLocal()) {
        return;
    }
    Acquisition* latest = nullptr;
    for (Acquisition& other : lock.acquisitions) {
        if (other.believes() && other.request != acquisition.request &&
            (latest == nullptr || !other.reentered)) {
            latest = &other;
        }
    }
    if (latest != nullptr) {
        // After a pause the newcomer may be the one whose key has gone.
        const bool cameTooLate = acquisition.heldFrom < latest->heldFrom && !latest->reentered;
        Acquisition& loser = cameTooLate ? acquisition : *latest;
        const Acquisition& winner = cameTooLate ? *latest : acquisition;
        if (!loser.rival || loser.rival->together.length() == Duration::zero()) {
            loser.rival = {winner.request, winner.node, {at, never}, winner.reentered};
        }
    }
    checkOverlap(lock, at, observer);
}

void endBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer) {
    if (!acquisition.believes()) {
        return;
    }
    acquisition.believed.to = at;
    for (Acquisition& other : lock.acquisitions) {
        if (other.rival &&
            (&other == &acquisition || other.rival->request == acquisition.request)) {
            other.rival->together.to = std::min(other.rival->together.to, at);
        }
    }
    if (lock.overlapping) {
        checkOverlap(lock, at, observer);
    }
}

} // namespace cachestorm
