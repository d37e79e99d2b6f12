#pragma once

// The commands of a lock that is a string holding its owner's token: `string` and `redlock`.

#include "core/locks/claim.h"

namespace cachestorm {

Command setIfAbsent(const LockClaim& claim);
Command renewIfOwner(const LockClaim& claim);
Command deleteIfOwner(const LockClaim& claim);

} // namespace cachestorm
