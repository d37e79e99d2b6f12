#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The scenario as a file that takes the place of `earlier`, a valid one. That is kept as it is if
/// it says the same. Otherwise each of its writer's comments goes beside what it stood beside, or
/// to the end if that is gone.
std::string rewrittenToml(const Scenario& scenario, std::string_view earlier);

} // namespace cachestorm
