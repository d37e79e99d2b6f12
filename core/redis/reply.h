#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

struct Reply {
    enum class Kind : std::uint8_t {
        Nil,
        Status,
        Integer,
        Text,
        Array,
        Error,
        Unreachable, ///< No connection, or it broke before the reply: the outcome is unknown.
        TimedOut,    ///< The node gave up. The client itself has no timeout.
    };

    Kind kind = Kind::Nil;
    std::int64_t integer = 0;
    std::string text;
    std::vector<Reply> elements;

    [[nodiscard]] bool failed() const {
        return kind == Kind::Error || kind == Kind::Unreachable || kind == Kind::TimedOut;
    }
    [[nodiscard]] bool isNil() const { return kind == Kind::Nil; }
    /// Whether it is an error whose first word is `code`.
    [[nodiscard]] bool isError(std::string_view code) const;
    /// In an array of names and values, the text of one value; empty if there is none.
    [[nodiscard]] std::string_view field(std::string_view name) const;
    /// For people: "nil", "OK", "3", the value or the error.
    [[nodiscard]] std::string describe() const;
};

} // namespace cachestorm
