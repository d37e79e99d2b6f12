#include "ui/panels/slider_scale.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// Dividing, where the power is negative, gives the same number as typing 0.3 does.
double timesPowerOfTen(int digits, int power) {
    return power < 0 ? digits / std::pow(10, -power) : digits * std::pow(10, power);
}

int decadeOf(double number) {
    return static_cast<int>(std::floor(std::log10(number)));
}

std::vector<double> logarithmicStops(double low, double high) {
    std::vector<double> stops;
    for (int decade = decadeOf(low); decade <= decadeOf(high); ++decade) {
        for (const int digits : {10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80}) {
            if (const double stop = timesPowerOfTen(digits, decade - 1); stop >= low) {
                stops.push_back(stop);
            }
        }
    }
    return stops;
}

std::vector<double> evenStops(double high) {
    std::vector<double> stops;
    const int power = decadeOf(high * 0.99) - 1;
    for (int step = 0; step <= 100; ++step) {
        stops.push_back(timesPowerOfTen(step, power));
    }
    return stops;
}

/// What the slider of a spread moves.
Duration handleOf(const Spread& spread) {
    return spread.shape == Spread::Shape::LogNormal ? spread.low : spread.high;
}

double magnitudeOf(const Value& value) {
    const auto* spread = std::get_if<Spread>(&value);
    return spread != nullptr ? toSeconds(handleOf(*spread)) : amountOf(value).value_or(0);
}

} // namespace

SliderScale::SliderScale(const Setting& setting) : m_setting(setting) {
    const SettingType type = setting.type;
    const auto [low, high] = setting.usual;
    if (type == SettingType::Flag || type == SettingType::Choice || high <= low) {
        return;
    }
    const bool timed = type == SettingType::Duration || type == SettingType::Spread;
    const bool wide = low > 0 ? high / low > 50 : timed || high > 50;
    m_stops = wide ? logarithmicStops(low > 0 ? low : high / 1000, high) : evenStops(high);
    std::erase_if(m_stops, [&](double stop) {
        return stop <= setting.usual.low || stop >= setting.usual.high ||
               (type == SettingType::Count && stop != std::floor(stop));
    });
    m_stops.insert(m_stops.begin(), low);
    m_stops.push_back(high);
}

int SliderScale::nearestStop(const Value& value) const {
    const double wanted = magnitudeOf(value);
    const auto nearest = std::ranges::min_element(
        m_stops, {}, [wanted](double stop) { return std::abs(stop - wanted); });
    return static_cast<int>(nearest - m_stops.begin());
}

Value SliderScale::valueAt(int stop, const Value& current) const {
    const double magnitude = m_stops.at(static_cast<std::size_t>(stop));
    if (amountOf(current) || magnitudeOf(current) == 0 || magnitude == 0) {
        return m_setting.valueAt(magnitude);
    }
    const auto& spread = std::get<Spread>(current);
    const double factor = magnitude / toSeconds(handleOf(spread));
    return Spread{spread.shape, fromSeconds(toSeconds(spread.low) * factor),
                  fromSeconds(toSeconds(spread.high) * factor)};
}

} // namespace cachestorm
