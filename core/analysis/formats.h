#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace cachestorm {

using ResultJson = nlohmann::ordered_json;

/// A whole number prints as an integer.
ResultJson jsonNumber(double value);
/// Quoted, and with an apostrophe before what a spreadsheet would take for a formula.
std::string csvText(std::string_view text);

} // namespace cachestorm
