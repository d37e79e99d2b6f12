#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace cachestorm {

using Duration = std::chrono::microseconds;
/// A moment of a run, counted from its start.
using Time = std::chrono::microseconds;

/// The end of something that has not ended, or the length of something without end.
inline constexpr Time never = Time::max();

constexpr double toMilliseconds(Duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

constexpr double toSeconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

constexpr Duration fromSeconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

/// About three significant figures and a unit: "0.21 ms", "12.4 ms", "1.5 s", "10 min".
std::string formatDuration(Duration duration);
/// Exact, with separators: "1,500".
std::string formatCount(std::int64_t count);
/// About three significant figures: "0.25", "950", "12.4 k", "3 M".
std::string formatNumber(double number);
/// A share of one: "99.5%".
std::string formatPercent(double ratio);

} // namespace cachestorm
