#pragma once

#include "core/scenario/event.h"

namespace cachestorm {

/// What a scenario file may say about one kind of event.
struct ActionInfo {
    std::string name;
    std::vector<std::string> keys; ///< Beside `at`, `step` and `do`.
    Message help;

    [[nodiscard]] bool takes(std::string_view key) const;
};

/// A step that can trigger an event.
struct TriggerInfo {
    std::string name;
    Message help;
};

/// In the order of Action.
std::span<const ActionInfo> actionTable();
/// In the order of Step.
std::span<const TriggerInfo> triggerTable();

/// Throws Error for what is wrong with an event whatever the settings.
void checkEventAlone(const Event& event);

} // namespace cachestorm
