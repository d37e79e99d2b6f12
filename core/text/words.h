#pragma once

#include "core/text/message.h"

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

std::string_view trimmed(std::string_view text);
/// Trimmed and in lower case: the form in which names are compared.
std::string folded(std::string_view text);
/// What the user typed, short enough for a message and without control characters.
std::string excerpt(std::string_view text);
std::string joined(const std::vector<std::string>& words);
/// A finite number and nothing else.
std::optional<double> readNumber(std::string_view text);
/// The same, or thousands or millions as formatNumber writes them: "10k", "1.5 M". A small "m" is
/// refused, as it also stands for minutes.
std::optional<double> readQuantity(std::string_view text);
/// A share of one: "0.5" or "50%".
std::optional<double> readShare(std::string_view text);
/// The number that a server's text begins with, or zero.
template <typename Number> Number numberIn(std::string_view text) {
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}
/// The two sides of "low..high".
std::optional<std::pair<std::string_view, std::string_view>> splitRange(std::string_view text);

/// The place of `typed` among `names`, in any letter case. Otherwise throws Error: `unknown` with
/// the typed name as %1, then the nearest valid one.
std::size_t indexOfName(std::string_view typed, const std::vector<std::string>& names,
                        const Message& unknown);

/// Calls `read`, and puts `place` in front of the message of any Error.
template <typename Read> auto within(const Message& place, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(error.kind(), Message::tr("%1: %2").arg(place).arg(error.message()));
    }
}

/// The `name` of each row of a table.
template <typename Rows> std::vector<std::string> namesIn(const Rows& rows) {
    std::vector<std::string> names;
    names.reserve(rows.size());
    for (const auto& row : rows) {
        names.emplace_back(row.name);
    }
    return names;
}

} // namespace cachestorm
