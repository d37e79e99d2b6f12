#pragma once

#include "core/scenario/event.h"

namespace cachestorm {

/// What a scenario file may say about one kind of event.
struct EventInfo {
    EventKind kind;
    std::vector<std::string> keys; ///< Beside `at`, `step` and `do`.
    Message help;

    [[nodiscard]] bool takes(std::string_view key) const;
};

/// A step that can trigger an event.
struct TriggerInfo {
    Step step;
    Message help;
    bool (*reachable)(const Settings&);
};

std::span<const EventInfo> eventTable();
const EventInfo& infoOf(EventKind kind);

std::span<const TriggerInfo> triggerTable();
/// Null for a step that triggers nothing.
const TriggerInfo* triggerAt(Step step);
/// Throws Error with the nearest valid name.
Step triggerNamed(std::string_view name);

/// Throws Error for what is wrong with an event whatever the settings.
void checkEventAlone(const Event& event);

} // namespace cachestorm
