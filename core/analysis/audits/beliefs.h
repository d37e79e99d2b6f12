#pragma once

#include "core/analysis/audits/tracked_lock.h"

// Who believes that they hold a lock, whatever Redis holds. Two believers are an overlap.
namespace cachestorm {

void beginBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer);
void endBelief(TrackedLock& lock, Acquisition& acquisition, Time at, LockObserver& observer);

} // namespace cachestorm
