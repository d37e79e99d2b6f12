#include "core/text/units.h"

#include <fmt/format.h>

#include <cmath>

namespace cachestorm {
namespace {

std::string threeFigures(double number) {
    return std::abs(number) >= 999.5 ? fmt::format("{:.0f}", number)
                                     : fmt::format("{:.3g}", number);
}

} // namespace

std::string formatDuration(Duration duration) {
    const double milliseconds = toMilliseconds(duration);
    if (std::abs(milliseconds) < 999.5) {
        return threeFigures(milliseconds) + " ms";
    }
    const double seconds = toSeconds(duration);
    return std::abs(seconds) < 120 ? threeFigures(seconds) + " s"
                                   : threeFigures(seconds / 60) + " min";
}

std::string formatCount(std::int64_t count) {
    return count < 0 ? "-" + formatCount(-count) : fmt::format("{}", fmt::group_digits(count));
}

std::string formatNumber(double number) {
    if (std::abs(number) >= 999'500) {
        return threeFigures(number / 1e6) + " M";
    }
    return std::abs(number) >= 999.5 ? threeFigures(number / 1e3) + " k" : threeFigures(number);
}

std::string formatPercent(double ratio) {
    return threeFigures(ratio * 100) + "%";
}

} // namespace cachestorm
