#pragma once

#include "core/scenario/ids.h"
#include "core/scenario/step.h"

namespace cachestorm {

/// A step of the program that a command proved. Every grant gives LockSet, and then Locked, which
/// waits for the second command if that sets the TTL.
struct SeenStep {
    Step step{}; ///< Missed, LockSet, Locked, Filled, UnlockChecked or Unlocked.
    NodeId node{};
    KeyId key{};
    RequestId request{}; ///< The lock's owner, if the step is known to be its.
};

} // namespace cachestorm
