#pragma once

#include "core/tuning/plan.h"

namespace cachestorm {

/// What an engineer knows without writing a scenario: the load, the limits and what may go wrong.
/// Each condition begins as the hot key expires.
struct TuneQuestion {
    Layer given; ///< Settings, and the limits as expectations.
    std::optional<Duration> slowQuery;
    std::optional<Duration> holderPause;
    bool holderCrashes = false;
    std::vector<SweepAxis> axes;
    Duration budget{};
    std::optional<Metric> minimize;
};

/// Its clock is still to be chosen. Throws Error as StudyPlan::check does.
StudyPlan planFor(const TuneQuestion& question);

} // namespace cachestorm
