#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The scenario as TOML that replaces `earlier`, a valid scenario file. If both mean the same,
/// `earlier` is returned unchanged. Otherwise each of the user's comments stays beside its value,
/// or moves to the end if that value is gone.
std::string rewrittenToml(const Scenario& scenario, std::string_view earlier);

} // namespace cachestorm
