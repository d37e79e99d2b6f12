#pragma once

#include "core/analysis/run.h"

#include <QCoreApplication>

namespace cachestorm {

/// Something that the user can do to a running storm.
struct ManualEvent {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::ManualEvent)

public:
    QString label;
    QString button; ///< Empty for one that is only in the menu.
    QString key;
    QString help;
    Event event; ///< Without its length or size.

    /// In the menu's order and the current language.
    static std::vector<ManualEvent> all();

    /// Long and large enough to show its effect under these settings, and alike for all of them.
    [[nodiscard]] Event sizedFor(const std::vector<Settings>& variants) const;
};

/// What each variant, or only the one, runs with at the run's end.
std::vector<Settings> latestSettings(const Run& run, std::optional<std::size_t> variant = {});

} // namespace cachestorm
