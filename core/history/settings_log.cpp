#include "core/history/settings_log.h"

#include <algorithm>

namespace cachestorm {

SettingsLog::SettingsLog(const Settings& initial, const History& history)
    : m_history(history), m_firedEvents(history.firedEvents()), m_ends(history.changes()),
      m_periods{{Time{}, initial, {}}} {
    update();
}

void SettingsLog::update() {
    drainMerged(m_firedEvents, m_ends, [this](const auto& record) { take(record); });
}

void SettingsLog::take(const FiredEvent& firedEvent) {
    const std::size_t index = m_taken++;
    if (firedEvent.event.kind == EventKind::Set) {
        Settings changed = m_periods.back().settings;
        m_inForce[index] = m_changes.begin(firedEvent.event, firedEvent.at, changed);
        m_periods.push_back({firedEvent.at, changed, m_changes.rampsAt(firedEvent.at)});
    }
}

void SettingsLog::take(const Change& change) {
    if (change.kind != ChangeKind::EventEnded) {
        return;
    }
    if (const auto ended = m_inForce.extract(change.subject)) {
        Settings restored = m_periods.back().settings;
        m_changes.end(m_history.firedEvents()[ended.key()].event, ended.mapped(), change.at,
                      restored);
        m_periods.push_back({change.at, restored, m_changes.rampsAt(change.at)});
    }
}

Settings SettingsLog::at(Time moment) const {
    const Period& period = *std::prev(std::ranges::upper_bound(
        m_periods.begin() + 1, m_periods.end(), moment, {}, &Period::from));
    Settings settings = period.settings;
    for (const Ramp& ramp : period.ramps) {
        ramp.apply(moment, settings);
    }
    return settings;
}

} // namespace cachestorm
