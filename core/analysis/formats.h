#pragma once

#include "core/analysis/analysis.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace cachestorm {

using ResultJson = nlohmann::ordered_json;

/// A whole number prints as an integer.
ResultJson jsonNumber(double value);
/// Each change under its setting's name, as `--set` takes it.
ResultJson fixJson(const Fix& fix);
/// Null for what was not observed.
ResultJson metricsJson(const Metrics& metrics);
ResultJson findingsJson(const std::vector<Finding>& findings);
/// Quoted, and with an apostrophe before what a spreadsheet would take for a formula.
std::string csvText(std::string_view text);

} // namespace cachestorm
