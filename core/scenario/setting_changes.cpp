#include "core/scenario/setting_changes.h"

namespace cachestorm {

std::size_t SettingChanges::begin(const Event& change, Settings& settings) {
    const Setting& setting = settingNamed(change.key);
    std::map<std::size_t, Value>& values = m_values[change.key];
    values.try_emplace(0, setting.get(settings));
    values[++m_begun] = change.to;
    setting.set(settings, change.to);
    return m_begun;
}

void SettingChanges::end(const Event& change, std::size_t number, Settings& settings) {
    std::map<std::size_t, Value>& values = m_values.at(change.key);
    values.erase(number);
    settingNamed(change.key).set(settings, values.rbegin()->second);
}

} // namespace cachestorm
