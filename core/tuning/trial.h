#pragma once

#include "core/analysis/analysis.h"
#include "core/tuning/plan.h"

#include <stop_token>

namespace cachestorm {

class ServerProvider;
struct ServerOptions;

/// What is kept of one run of one cell.
struct TrialResult {
    std::vector<Metrics> metrics; ///< By variant.
    bool disturbed = false;
    bool untested = false; ///< An event never fired.
};

/// Runs a scenario to its end, or gives nothing once stopped. It is called from many threads at
/// once, and may throw Error.
using TrialRunner =
    std::function<std::optional<TrialResult>(const Scenario&, const std::stop_token&)>;

/// Checks the plan, and gives it the virtual clock unless a cell asks for real time or needs it.
/// May block, to try a server. Throws Error.
void chooseClock(StudyPlan& plan, ServerProvider& servers);

/// The provider must outlive the runner.
TrialRunner stormsOn(ServerProvider& servers, ClockKind clock);
/// For StudyPlan::jobs: somebody's own server gets one run at a time unless they ask for more.
int defaultJobsOn(const ServerOptions& servers);

} // namespace cachestorm
