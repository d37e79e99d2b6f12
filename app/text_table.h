#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cachestorm {

using TextRow = std::vector<std::string>;

/// Lines in aligned columns: the first `leftAligned` to the left and the rest to the right. An
/// empty row is a blank line.
std::string alignColumns(const std::vector<TextRow>& rows, std::size_t leftAligned = 1);

/// A bar for each value, on a scale up to `top`. Only zero is a dot, so one query still shows.
std::string sparkline(const std::vector<double>& values, double top);

} // namespace cachestorm
