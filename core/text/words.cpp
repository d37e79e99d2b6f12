#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

namespace cachestorm {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string_view lastPart(std::string_view name) {
    return name.substr(name.rfind('.') + 1);
}

/// The number of typing mistakes. A missing or wrong section ("lease", "cache.lease") counts as
/// one.
std::size_t slipsBetween(std::string_view typed, std::string_view name) {
    return std::min(editDistance(typed, name), editDistance(lastPart(typed), lastPart(name)) + 1);
}

/// Reads the number with an exponent in place of its last letter. Multiplying would not make "1.1k"
/// exactly 1100.
std::optional<double> readScaled(std::string_view text, const char* exponent) {
    text.remove_suffix(1);
    return readNumber(std::string(trimmed(text)) + exponent);
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string folded(std::string_view text) {
    std::string lower(trimmed(text));
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool startsCharacter = (byte & 0xC0U) != 0x80U;
        if (shown.size() >= longest && startsCharacter) {
            return shown + "…";
        }
        shown += byte < ' ' ? ' ' : letter;
    }
    return shown;
}

std::string joined(const std::vector<std::string>& words) {
    return fmt::format("{}", fmt::join(words, ", "));
}

std::optional<double> readNumber(std::string_view text) {
    // Apple's library has no from_chars for a double.
    std::istringstream stream{std::string(trimmed(text))};
    stream.imbue(std::locale::classic());
    double number = 0;
    const bool whole = stream >> number && stream.eof() && std::isfinite(number);
    return whole ? std::optional(number) : std::nullopt;
}

std::optional<double> readQuantity(std::string_view text) {
    text = trimmed(text);
    if (text.ends_with('k') || text.ends_with('K')) {
        return readScaled(text, "e3");
    }
    return text.ends_with('M') ? readScaled(text, "e6") : readNumber(text);
}

std::optional<double> readShare(std::string_view text) {
    text = trimmed(text);
    return text.ends_with('%') ? readScaled(text, "e-2") : readNumber(text);
}

std::optional<std::pair<std::string_view, std::string_view>> splitRange(std::string_view text) {
    const std::size_t dots = text.find("..");
    // "1...5" could end at 5 or at .5.
    if (dots == std::string_view::npos || text.rfind("..") != dots) {
        return std::nullopt;
    }
    return std::pair(text.substr(0, dots), text.substr(dots + 2));
}

std::size_t indexOfName(std::string_view typed, const std::vector<std::string>& names,
                        const Message& unknown) {
    const auto found = std::ranges::find(names, folded(typed));
    if (found != names.end()) {
        return static_cast<std::size_t>(found - names.begin());
    }
    const std::string shown = excerpt(typed);
    const auto nearest = std::ranges::min_element(
        names, {}, [&](const std::string& name) { return slipsBetween(folded(shown), name); });
    constexpr std::size_t longestList = 13;
    const Message hint = names.size() > longestList
                             ? Message::tr("%1 Did you mean \"%2\"?")
                             : Message::tr("%1 Did you mean \"%2\"? The choices are: %3.");
    throw badInput(hint.arg(unknown.arg(shown)).arg(*nearest).arg(joined(names)));
}

} // namespace cachestorm
