#pragma once

#include "core/scenario/event.h"

#include <map>
#include <vector>

namespace cachestorm {

/// A setting's gradual or immediate change to a new value.
struct Ramp {
    const Setting* setting = nullptr;
    Value from;
    Value to;
    Time start{};
    Duration over{};

    [[nodiscard]] Value valueAt(Time at) const;
    void apply(Time at, Settings& settings) const { setting->set(settings, valueAt(at)); }
};

/// The `set` events in force. They may overlap: a setting has the value of the newest that has not
/// ended, or else its own. The engine and the analysis must agree on that.
class SettingChanges {
public:
    /// Returns the number by which to end it.
    std::size_t begin(const Event& change, Time at, Settings& settings);
    void end(const Event& change, std::size_t number, Time at, Settings& settings);
    /// Gives each changed setting its value at that time.
    void advance(Time at, Settings& settings) const;
    /// Those that decide a setting's value and are still under way.
    [[nodiscard]] std::vector<Ramp> rampsAt(Time at) const;

private:
    /// By setting, then by number. The setting's own value is number 0.
    std::map<std::string, std::map<std::size_t, Ramp>> m_values;
    std::size_t m_begun = 0;
};

} // namespace cachestorm
