#pragma once

#include "core/tuning/study.h"

namespace cachestorm {

/// What a study found, in the same words for the terminal, the window and the report.
struct StudyConclusions {
    Message headline;
    std::vector<Message> details;
    Message effort; ///< How many runs, and how long they took.
};
StudyConclusions conclusionsOf(const Study& study);

/// Limits that no cell met together: as few as will do. Empty if some cell met them all.
std::vector<Expectation> conflictingLimits(const Study& study);

/// "max_ms <= 2000"
std::string limitText(const Expectation& limit);
/// "max_ms <= 2000 is missed in Holder crashes, with 2.4 s"
Message describe(const MissedLimit& miss);
/// "passed"
Message describe(CellVerdict verdict);

} // namespace cachestorm
