#include "core/history/settings_log.h"

#include <algorithm>

namespace cachestorm {

SettingsLog::SettingsLog(const Settings& initial, const History& history)
    : m_history(history), m_firedEvents(history.firedEvents()), m_ends(history.changes()),
      m_settings{{Time{}, initial}} {
    update();
}

void SettingsLog::update() {
    drainMerged(m_firedEvents, m_ends, [this](const auto& record) { take(record); });
}

void SettingsLog::take(const FiredEvent& firedEvent) {
    const std::size_t index = m_taken++;
    if (firedEvent.event.kind == EventKind::Set) {
        Settings changed = m_settings.back().second;
        m_inForce[index] = m_changes.begin(firedEvent.event, changed);
        m_settings.emplace_back(firedEvent.at, changed);
    }
}

void SettingsLog::take(const Change& change) {
    if (change.kind != ChangeKind::EventEnded) {
        return;
    }
    if (const auto ended = m_inForce.extract(change.subject)) {
        Settings restored = m_settings.back().second;
        m_changes.end(m_history.firedEvents()[ended.key()].event, ended.mapped(), restored);
        m_settings.emplace_back(change.at, restored);
    }
}

const Settings& SettingsLog::at(Time moment) const {
    return std::prev(std::ranges::upper_bound(m_settings.begin() + 1, m_settings.end(), moment, {},
                                              &std::pair<Time, Settings>::first))
        ->second;
}

} // namespace cachestorm
