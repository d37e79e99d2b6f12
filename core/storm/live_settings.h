#pragma once

#include "core/scenario/setting_changes.h"
#include "core/storm/scheduler.h"

#include <functional>

namespace cachestorm {

/// Plays `set` events on the settings of a running variant.
class LiveSettings {
public:
    /// `onChange` is called after the traffic has taken in each change.
    LiveSettings(Settings& settings, Scheduler& scheduler, Loop::Callback onChange)
        : m_settings(settings), m_scheduler(scheduler), m_onChange(std::move(onChange)) {}

    /// Returns how to undo it when its `for` has passed.
    Loop::Callback change(const Event& event, Time at);

private:
    void followRamp(Time at, Time end, Duration step);
    void retune(Time at);

    Settings& m_settings;
    Scheduler& m_scheduler;
    Loop::Callback m_onChange;
    SettingChanges m_changes;
};

} // namespace cachestorm
