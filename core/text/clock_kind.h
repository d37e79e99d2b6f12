#pragma once

#include "core/text/enums.h"

namespace cachestorm {

/// A virtual clock jumps from one timer to the next, and stands still while anything is computed.
NAMED_ENUM(ClockKind, Real, Virtual);

} // namespace cachestorm
