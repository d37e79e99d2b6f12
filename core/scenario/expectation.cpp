#include "core/scenario/metric.h"
#include "core/scenario/setting_table.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <limits>

namespace cachestorm {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A number in the metric's unit; a time may also carry a unit, and a ratio be a percentage.
double readLimit(Metric metric, std::string_view text, std::string_view whole) {
    const MetricUnit unit = infoOf(metric).unit;
    const bool mayBeMinutes = unit == MetricUnit::Milliseconds && trimmed(text).ends_with('M');
    const auto number = unit == MetricUnit::Ratio ? readShare(text) : readQuantity(text);
    if (number && !mayBeMinutes) {
        return *number;
    }
    if (unit == MetricUnit::Milliseconds &&
        text.find_first_of("0123456789") != std::string_view::npos) {
        return toMilliseconds(parseDuration(text));
    }
    throw badInput(Message::tr("\"%1\" is not an expectation. Write a number, \"< n\", \"<= n\", "
                               "\"> n\", \">= n\" or \"low..high\".")
                       .arg(excerpt(whole)));
}

} // namespace

Expectation Expectation::parse(Metric metric, std::string_view text) {
    const std::string_view typed = trimmed(text);
    if (typed.starts_with('<') || typed.starts_with('>')) {
        const bool included = typed.substr(1).starts_with('=');
        const double limit = readLimit(metric, typed.substr(included ? 2 : 1), text);
        return typed.starts_with('<') ? Expectation{metric, -unbounded, limit, true, included}
                                      : Expectation{metric, limit, unbounded, included, true};
    }
    const auto [from, to] = splitRange(typed).value_or(std::pair(typed, typed));
    const Expectation range{metric, readLimit(metric, from, text), readLimit(metric, to, text)};
    if (range.low > range.high) {
        throw badInput(Message::tr("In \"%1\" the lower end must come first.").arg(excerpt(text)));
    }
    return range;
}

std::string Expectation::key() const {
    if (!finding) {
        return infoOf(metric).name;
    }
    return low > 0 ? "findings" : "no_findings";
}

std::string Expectation::text() const {
    if (finding) {
        return nameOf(*finding);
    }
    if (low == -unbounded) {
        return fmt::format("{} {}", highIncluded ? "<=" : "<", high);
    }
    if (high == unbounded) {
        return fmt::format("{} {}", lowIncluded ? ">=" : ">", low);
    }
    return low == high ? fmt::format("{}", low) : fmt::format("{}..{}", low, high);
}

bool Expectation::isMetBy(double value) const {
    return (lowIncluded ? value >= low : value > low) &&
           (highIncluded ? value <= high : value < high);
}

bool isListOfFindings(std::string_view key) {
    return key == "expect.findings" || key == "expect.no_findings";
}

void addExpectedFindings(std::vector<Expectation>& expectations, std::string_view key,
                         std::string_view list) {
    std::vector<std::string> names;
    boost::split(names, list, boost::is_any_of(",[]\"' \t"));
    std::erase(names, "");
    const double found = key == "expect.findings" ? 1 : 0;
    for (const std::string& name : names) {
        const std::size_t kind = indexOfName(name, namesOf<FindingKind>(),
                                             Message::tr("There is no kind of finding \"%1\"."));
        const Expectation wanted{
            .low = found, .high = found, .finding = static_cast<FindingKind>(kind)};
        if (std::ranges::count(expectations, wanted.finding, &Expectation::finding) > 0) {
            throw badInput(Message::tr("The finding \"%1\" is listed twice in the expectations.")
                               .arg(wanted.text()));
        }
        expectations.push_back(wanted);
    }
}

} // namespace cachestorm
