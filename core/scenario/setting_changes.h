#pragma once

#include "core/scenario/event.h"

#include <map>

namespace cachestorm {

/// The `set` events in force. They may overlap: a setting has the value of the newest that has not
/// ended, or else its own. The engine and the analysis must agree on that.
class SettingChanges {
public:
    /// Returns the number by which to end it.
    std::size_t begin(const Event& change, Settings& settings);
    void end(const Event& change, std::size_t number, Settings& settings);

private:
    /// By setting, then by number. The setting's own value is number 0.
    std::map<std::string, std::map<std::size_t, Value>> m_values;
    std::size_t m_begun = 0;
};

} // namespace cachestorm
