#pragma once

#include "core/tuning/study.h"
#include "core/tuning/trial.h"

namespace cachestorm {

struct StudyProgress {
    Message stage;
    Duration left{}; ///< An estimate for a sweep, and the most for a search.
};

/// One line for a person who waits.
Message describe(const Study& study, const StudyProgress& progress);

/// How long the study will take. On the virtual clock a moment of one run is tried, to time it.
Message estimateOf(const StudyPlan& plan, const TrialRunner& runner,
                   const std::stop_token& stop = {});

/// Called after each run and ten times a second. Returning false stops the study.
using StudyObserver = std::function<bool(const Study&, const StudyProgress&)>;

/// Runs a sweep or a search to its end, on the calling thread and many of its own. If it is stopped
/// or a server fails, the study says so and keeps what was done. Throws as StudyPlan::check does.
Study runStudy(StudyPlan plan, const TrialRunner& runner, const StudyObserver& observer);

} // namespace cachestorm
