#include "core/scenario/setting_changes.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

Spread spreadBetween(const Spread& from, const Spread& to, double share) {
    Spread between{to.shape == Spread::Shape::Fixed ? from.shape : to.shape,
                   fromSeconds(std::lerp(toSeconds(from.low), toSeconds(to.low), share)),
                   fromSeconds(std::lerp(toSeconds(from.high), toSeconds(to.high), share))};
    // A log-normal spread needs a median above zero.
    if (between.low == Duration::zero()) {
        between.shape = Spread::Shape::Uniform;
    }
    return between;
}

} // namespace

Value Ramp::valueAt(Time at) const {
    if (over == Duration::zero() || at >= start + over) {
        return to;
    }
    const double share = std::max(toSeconds(at - start) / toSeconds(over), 0.0);
    if (setting->type == SettingType::Spread) {
        return spreadBetween(std::get<Spread>(from), std::get<Spread>(to), share);
    }
    return setting->valueAt(std::lerp(amountOf(from).value_or(0), amountOf(to).value_or(0), share));
}

std::size_t SettingChanges::begin(const Event& change, Time at, Settings& settings) {
    advance(at, settings);
    const Setting& setting = settingNamed(change.key);
    const Value before = setting.get(settings);
    std::map<std::size_t, Ramp>& values = m_values[change.key];
    values.try_emplace(0, Ramp{.setting = &setting, .to = before});
    values[++m_begun] = {&setting, before, change.to, at, change.over};
    advance(at, settings);
    return m_begun;
}

void SettingChanges::end(const Event& change, std::size_t number, Time at, Settings& settings) {
    m_values.at(change.key).erase(number);
    advance(at, settings);
}

void SettingChanges::advance(Time at, Settings& settings) const {
    for (const auto& [name, values] : m_values) {
        values.rbegin()->second.apply(at, settings);
    }
}

std::vector<Ramp> SettingChanges::rampsAt(Time at) const {
    std::vector<Ramp> ramps;
    for (const auto& [name, values] : m_values) {
        if (const Ramp& newest = values.rbegin()->second; at < newest.start + newest.over) {
            ramps.push_back(newest);
        }
    }
    return ramps;
}

} // namespace cachestorm
