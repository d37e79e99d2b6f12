#pragma once

#include "core/locks/lock.h"

namespace cachestorm {

/// Renews the lock a third of its lease after each reply, until it is unlocked or found lost. It
/// runs on the holder's node, so it stops with a pause and dies with a crash.
void startWatchdog(Lock& lock, LockState& state);

} // namespace cachestorm
