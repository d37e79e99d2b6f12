#pragma once

#include <string_view>

namespace cachestorm {

/// What sets one run's keys, channels and table apart from everyone else's.
inline constexpr std::size_t runNameDigits = 16;

inline bool isRunName(std::string_view text) {
    return text.size() == runNameDigits &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

} // namespace cachestorm
