#pragma once

// The commands of a lock that is a string holding its owner's token: `string` and `redlock`.

#include "core/locks/lock_state.h"

namespace cachestorm {

Command setIfAbsent(const LockState& state);
Command renewIfOwner(const LockState& state);
Command deleteIfOwner(const LockState& state);

} // namespace cachestorm
