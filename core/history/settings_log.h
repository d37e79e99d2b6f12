#pragma once

#include "core/history/cursor.h"
#include "core/history/history.h"
#include "core/scenario/setting_changes.h"

#include <map>
#include <vector>

namespace cachestorm {

/// The settings that a variant ran with at each moment, as its `set` events changed them.
class SettingsLog {
public:
    SettingsLog(const Settings& initial, const History& history);

    /// Takes in what the history gained.
    void update();
    [[nodiscard]] Settings at(Time moment) const;

private:
    struct Period {
        Time from{};
        Settings settings;
        std::vector<Ramp> ramps;
    };
    void take(const FiredEvent& firedEvent);
    void take(const Change& change);

    const History& m_history;
    Cursor<FiredEvent> m_firedEvents;
    Cursor<Change> m_ends;
    std::vector<Period> m_periods;
    SettingChanges m_changes;
    std::size_t m_taken = 0;
    std::map<std::size_t, std::size_t>
        m_inForce; ///< A change's number, by its fired event's index.
};

} // namespace cachestorm
