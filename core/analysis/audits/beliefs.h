#pragma once

#include "core/analysis/audits/tracked_lock.h"

// Tracks which requests believe that they hold a lock, whatever Redis holds. Two at once are an
// overlap.
namespace cachestorm {

void beginBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer);
void endBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer);

} // namespace cachestorm
