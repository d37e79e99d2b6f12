#pragma once

#include "core/analysis/run.h"
#include "ui/lessons/lesson.h"
#include "ui/sequence/sequence.h"

namespace cachestorm {

/// A moment of a run at which its tracks are worth a look.
struct TrackStep {
    Time at{};
    QString caption;
    QString remark; ///< How each variant stands just then.
};

/// The steps in which a lesson's finished run is told, in the current language.
struct Walkthrough {
    TimeRange range;                   ///< What the tracks span.
    std::vector<TrackStep> trackSteps; ///< At least one.
    std::vector<Sequence> sequences;   ///< By variant.

    static Walkthrough of(const Lesson& lesson, const Run& run);

    /// Whether some variant has a sequence diagram.
    [[nodiscard]] bool hasSequence() const;
    /// At least one.
    [[nodiscard]] std::size_t stepCount(const StagePosition& position) const;
    /// The first step of the part, or else the nearest position that exists.
    [[nodiscard]] StagePosition fitted(StagePosition position) const;
    /// The step or part after it (1) or before it (-1); none past either end of the lesson.
    [[nodiscard]] std::optional<StagePosition> neighbour(StagePosition position,
                                                         int direction) const;
};

/// "The hot key expires"
QString sentenceFor(const Event& event);

} // namespace cachestorm
