#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The two sides of "KEY=VALUE", the key trimmed and in lower case. Throws Error.
std::pair<std::string, std::string_view> splitAssignment(std::string_view text);
/// Replaces a setting or an `expect.METRIC` in every variant, as `--set` does. Throws Error.
void applyAssignment(Scenario& scenario, std::string_view text);

} // namespace cachestorm
