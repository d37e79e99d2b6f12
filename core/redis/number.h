#pragma once

#include <charconv>
#include <string_view>

namespace cachestorm {

/// The number that a server's text begins with, or zero.
template <typename Number> Number numberIn(std::string_view text) {
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

} // namespace cachestorm
