#include "core/scenario/limits.h"
#include "core/scenario/setting_table.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// Zero for a word that is no unit.
Duration lengthOfUnit(std::string_view word) {
    static const std::vector<std::pair<Duration, std::vector<std::string_view>>> units{
        {1us, {"us", "µs", "μs", "usec", "microsecond", "microseconds", "微秒"}},
        {1ms, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds", "毫秒"}},
        {1s, {"s", "sec", "secs", "second", "seconds", "秒"}},
        {1min, {"m", "min", "mins", "minute", "minutes", "分", "分钟"}},
        {1h, {"h", "hr", "hrs", "hour", "hours", "小时"}},
        {24h, {"d", "day", "days", "天"}}};
    for (const auto& [length, names] : units) {
        if (std::ranges::count(names, word) > 0) {
            return length;
        }
    }
    return 0us;
}

std::string_view takeUpTo(std::string_view& text, std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
}

/// Reads "200ms" or "1m30s": each part has a smaller unit than the last, and only the first a sign.
std::optional<double> readMicroseconds(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    std::optional<double> sum;
    Duration lastUnit = never;
    while (!text.empty()) {
        const auto number = readNumber(takeUpTo(text, text.find_first_not_of("0123456789.e+- \t")));
        const Duration unit =
            lengthOfUnit(trimmed(takeUpTo(text, text.find_first_of("0123456789."))));
        if (!number || unit == 0us || unit >= lastUnit) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + (sign * std::abs(*number) * static_cast<double>(unit.count()));
        lastUnit = unit;
    }
    return sum;
}

std::string exactDuration(Duration duration) {
    const Duration size = std::chrono::abs(duration);
    if (size >= 1h && size % 1h == 0us) {
        return fmt::format("{}h", duration / 1h);
    }
    if (size > 1min && size % 1min == 0us) {
        return fmt::format("{}m", duration / 1min);
    }
    if (size >= 1s || size == 0us) {
        return fmt::format("{}s", toSeconds(duration));
    }
    return size >= 1ms ? fmt::format("{}ms", toMilliseconds(duration))
                       : fmt::format("{}us", duration.count());
}

/// `{ p50 = "80ms", p99 = "900ms" }`; a shell may have eaten the braces and quotes.
Spread parseLogNormal(std::string_view typed) {
    std::string text = folded(typed);
    std::erase_if(text, [](char letter) {
        return std::string_view("{}\"' \t").find(letter) != std::string_view::npos;
    });
    const std::size_t comma = text.find(',');
    std::string median = text.substr(0, comma);
    std::string tail = comma == std::string::npos ? "" : text.substr(comma + 1);
    if (tail < median) {
        std::swap(median, tail);
    }
    if (!median.starts_with("p50=") || !tail.starts_with("p99=") ||
        tail.find(',') != std::string::npos) {
        throw badInput(Message::tr("A log-normal spread takes p50 and p99 and nothing else, as in "
                                   "{ p50 = \"80ms\", p99 = \"900ms\" }."));
    }
    return {Spread::Shape::LogNormal, parseDuration(median.substr(4)),
            parseDuration(tail.substr(4))};
}

Spread parseSpread(std::string_view text) {
    if (text.find('=') != std::string_view::npos) {
        return parseLogNormal(text);
    }
    if (const auto ends = splitRange(text)) {
        return {Spread::Shape::Uniform, parseDuration(ends->first), parseDuration(ends->second)};
    }
    return Spread::fixed(parseDuration(text));
}

Value parseAs(const Setting& setting, std::string_view text) {
    switch (setting.type) {
    case SettingType::Flag:
        return parseFlag(text);
    case SettingType::Count:
        return parseCount(text);
    case SettingType::Number:
        if (const auto number = setting.allowed.high <= 1 ? readShare(text) : readQuantity(text)) {
            return *number;
        }
        throw badInput(Message::tr("\"%1\" is not a number.").arg(excerpt(text)));
    case SettingType::Duration:
        if (splitRange(text) || text.find('=') != std::string_view::npos) {
            throw badInput(Message::tr("This takes one duration, not a spread."));
        }
        return parseDuration(text);
    case SettingType::Spread:
        return parseSpread(text);
    case SettingType::Choice:
        break;
    }
    return folded(text);
}

std::string exactSpread(const Spread& spread) {
    const std::string low = exactDuration(spread.low);
    const std::string high = exactDuration(spread.high);
    if (spread.shape == Spread::Shape::LogNormal) {
        return fmt::format(R"({{ p50 = "{}", p99 = "{}" }})", low, high);
    }
    return spread.shape == Spread::Shape::Uniform ? low + ".." + high : low;
}

const Choice& choiceNamed(const Setting& setting, const std::string& name) {
    return setting.choices[indexOfName(name, namesIn(setting.choices),
                                       Message::tr("\"%1\" is not a choice."))];
}

void checkBounds(const Setting& setting, double amount, const Value& value) {
    if (amount >= setting.allowed.low && amount <= setting.allowed.high) {
        return;
    }
    throw badInput(Message::tr("%1 is out of range: it must be from %2 to %3.")
                       .arg(formatValue(value))
                       .arg(formatValue(setting.valueAt(setting.allowed.low)))
                       .arg(formatValue(setting.valueAt(setting.allowed.high))));
}

void checkSpread(const Setting& setting, const Spread& spread) {
    checkBounds(setting, toSeconds(spread.low), spread);
    checkBounds(setting, toSeconds(spread.high), spread);
    if (spread.shape == Spread::Shape::LogNormal &&
        (spread.low == 0us || spread.high < spread.low)) {
        throw badInput(Message::tr("p50 must be above zero, and p99 at least as long."));
    }
    if (spread.high < spread.low) {
        throw badInput(Message::tr("The shorter duration comes first, as in \"10ms..1s\"."));
    }
}

} // namespace

Duration parseDuration(std::string_view text) {
    const std::string typed = folded(text);
    const std::optional<double> bare = readNumber(typed);
    const std::optional<double> number = bare ? bare : readMicroseconds(typed);
    if (!number) {
        throw badInput(Message::tr("\"%1\" is not a duration. Give a number and one of the units "
                                   "us, ms, s, m, h or d, as in \"200ms\" or \"1m30s\".")
                           .arg(excerpt(text)));
    }
    if (*number == 0) {
        return 0us;
    }
    if (bare) {
        throw badInput(Message::tr("%1 needs a unit: us, ms, s, m, h or d, as in \"%1ms\".")
                           .arg(excerpt(typed)));
    }
    const double micros = *number;
    if (std::abs(micros) < 1 || std::abs(micros) / 1e6 > toSeconds(limits::timeSpan)) {
        throw badInput(Message::tr("%1 is out of range: it must be from %2 to %3.")
                           .arg(excerpt(text))
                           .arg(exactDuration(1us))
                           .arg(exactDuration(limits::timeSpan)));
    }
    return Duration(std::llround(micros));
}

bool parseFlag(std::string_view text) {
    const std::string word = folded(text);
    if (word == "true" || word == "on" || word == "yes") {
        return true;
    }
    if (word == "false" || word == "off" || word == "no") {
        return false;
    }
    throw badInput(Message::tr("\"%1\" is neither true nor false.").arg(excerpt(text)));
}

std::int64_t parseCount(std::string_view text) {
    const auto number = readQuantity(text);
    if (!number || *number != std::floor(*number)) {
        throw badInput(Message::tr("\"%1\" is not a whole number.").arg(excerpt(text)));
    }
    if (std::abs(*number) > static_cast<double>(limits::seed)) {
        throw badInput(Message::tr("%1 is too large.").arg(excerpt(text)));
    }
    return static_cast<std::int64_t>(*number);
}

std::string formatValue(const Value& value) {
    return std::visit(
        []<typename Held>(const Held& held) {
            if constexpr (std::is_same_v<Held, Duration>) {
                return exactDuration(held);
            } else if constexpr (std::is_same_v<Held, Spread>) {
                return exactSpread(held);
            } else {
                return fmt::format("{}", held);
            }
        },
        value);
}

std::optional<double> amountOf(const Value& value) {
    if (const auto* count = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*count);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    if (const auto* duration = std::get_if<Duration>(&value)) {
        return toSeconds(*duration);
    }
    const auto* spread = std::get_if<Spread>(&value);
    if (spread != nullptr && spread->shape == Spread::Shape::Fixed) {
        return toSeconds(spread->low);
    }
    return std::nullopt;
}

Value Setting::valueAt(double amount) const {
    switch (type) {
    case SettingType::Count:
        return static_cast<std::int64_t>(std::llround(amount));
    case SettingType::Duration:
        return fromSeconds(amount);
    case SettingType::Spread:
        return Spread::fixed(fromSeconds(amount));
    case SettingType::Number:
    case SettingType::Flag:
    case SettingType::Choice:
        break;
    }
    return amount;
}

Value Setting::parse(std::string_view text) const {
    Value value = within(Message::verbatim(name), [&] { return parseAs(*this, text); });
    check(value);
    return value;
}

void Setting::check(const Value& value) const {
    within(Message::verbatim(name), [&] {
        if (value.index() != static_cast<std::size_t>(type)) {
            throw badInput(Message::tr("%1 is the wrong kind of value.").arg(formatValue(value)));
        }
        if (const auto* choice = std::get_if<std::string>(&value)) {
            choiceNamed(*this, *choice);
        } else if (const auto* spread = std::get_if<Spread>(&value)) {
            checkSpread(*this, *spread);
        } else if (const auto amount = amountOf(value)) {
            checkBounds(*this, *amount, value);
        }
    });
}

void Setting::checkPerVariant() const {
    if (!perVariant) {
        throw badInput(Message::tr("%1 is the same for all variants. Put it at the top of the "
                                   "file, above the first [[variant]].")
                           .arg(name));
    }
}

Message Setting::display(const Value& value) const {
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? Message::tr("on") : Message::tr("off");
    }
    if (const auto* choice = std::get_if<std::string>(&value)) {
        return choiceNamed(*this, *choice).label;
    }
    if (const auto amount = amountOf(value)) {
        if (type == SettingType::Duration || type == SettingType::Spread) {
            return Message::verbatim(formatDuration(fromSeconds(*amount)));
        }
        return Message::verbatim(*amount == std::floor(*amount) ? formatCount(std::llround(*amount))
                                                                : formatNumber(*amount));
    }
    const auto& spread = std::get<Spread>(value);
    const Message pattern = spread.shape == Spread::Shape::Uniform ? Message::tr("%1 to %2")
                                                                   : Message::tr("p50 %1, p99 %2");
    return pattern.arg(formatDuration(spread.low)).arg(formatDuration(spread.high));
}

} // namespace cachestorm
