#pragma once

#include "core/strategies/load_stage.h"
#include "core/strategies/shared_by_nodes.h"

namespace cachestorm {

/// Stores what was loaded, or a null marker, unless the guard refuses it. `fence` is the lock's
/// token, or 0 with no lock. A failure is not the request's.
Task<> fill(Job& job, SharedByNodes& shared, Loaded loaded, std::int64_t fence);

} // namespace cachestorm
