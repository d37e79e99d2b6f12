#include "core/tuning/axis.h"

#include "core/scenario/assignment.h"
#include "core/text/words.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cachestorm {
namespace {

/// A comma inside braces belongs to a spread.
std::vector<std::string> splitList(std::string_view list) {
    std::vector<std::string> items(1);
    bool inBraces = false;
    for (const char letter : list) {
        inBraces = letter == '{' || (inBraces && letter != '}');
        if (letter == ',' && !inBraces) {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    return items;
}

double roundedToFigures(double amount, int figures) {
    const int places = figures - 1 - static_cast<int>(std::floor(std::log10(amount)));
    const double scale = std::pow(10.0, std::abs(places));
    return places >= 0 ? std::round(amount * scale) / scale : std::round(amount / scale) * scale;
}

} // namespace

bool SweepAxis::isChoice() const {
    return !std::ranges::all_of(values,
                                [](const Value& value) { return amountOf(value).has_value(); });
}

SweepAxis parseListAxis(std::string_view text) {
    const auto [key, list] = splitAssignment(text);
    SweepAxis axis{.setting = &settingNamed(key)};
    for (const std::string& item : splitList(list)) {
        axis.values.push_back(axis.setting->parse(item));
        axis.typed.emplace_back(trimmed(item));
    }
    return axis;
}

SweepAxis parseRangeAxis(std::string_view text) {
    const auto [key, range] = splitAssignment(text);
    const Setting& setting = settingNamed(key);
    const auto ends = splitRange(range);
    if (ends && range.find(',') == std::string::npos) {
        return rangeAxis(setting, setting.parse(ends->first), setting.parse(ends->second));
    }
    const SweepAxis listed = parseListAxis(text);
    // A search takes sizes to be in rising order. Choices keep the order in which they were given.
    std::multimap<double, std::size_t> order;
    for (std::size_t i = 0; i < listed.size(); ++i) {
        order.emplace(listed.isChoice() ? 0 : *amountOf(listed.values[i]), i);
    }
    SweepAxis axis{.setting = &setting};
    for (const auto& [amount, i] : order) {
        if (std::ranges::count(axis.values, listed.values[i]) == 0) {
            axis.values.push_back(listed.values[i]);
            axis.typed.push_back(listed.typed[i]);
        }
    }
    if (axis.size() < 2) {
        throw badInput(Message::tr("tune takes a range, as in lock.lease=100ms..3s, or a list, as "
                                   "in strategy=mutex,logical."));
    }
    return axis;
}

SweepAxis rangeAxis(const Setting& setting, const Value& low, const Value& high) {
    const std::optional<double> from = amountOf(low);
    const std::optional<double> to = amountOf(high);
    if (!from || !to) {
        throw badInput(Message::tr("%1 has no range. List its values with commas between them.")
                           .arg(setting.name));
    }
    if (*from >= *to) {
        throw badInput(Message::tr("The range of %1 must go from a lower value to a higher one.")
                           .arg(setting.name));
    }
    constexpr int steps = 64;
    const bool byFactors = *from > 0 && *to / *from >= 4;
    const int figures = *to - *from < *to / 4 ? 3 : 2;
    SweepAxis axis{.setting = &setting, .values = {low}};
    for (int step = 1; step < steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const double exact =
            byFactors ? *from * std::pow(*to / *from, share) : std::lerp(*from, *to, share);
        const Value value = setting.valueAt(roundedToFigures(exact, figures));
        if (amountOf(value) > amountOf(axis.values.back()) && amountOf(value) < to) {
            axis.values.push_back(value);
        }
    }
    axis.values.push_back(high);
    for (const Value& value : axis.values) {
        axis.typed.push_back(formatValue(value));
    }
    return axis;
}

std::vector<GridPoint> combinationsOf(const std::vector<std::vector<std::size_t>>& indices) {
    std::vector<GridPoint> points(1);
    for (const std::vector<std::size_t>& along : indices) {
        std::vector<GridPoint> longer;
        for (const GridPoint& point : points) {
            for (const std::size_t index : along) {
                longer.emplace_back(point).push_back(index);
            }
        }
        points = std::move(longer);
    }
    return points;
}

} // namespace cachestorm
