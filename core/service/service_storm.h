#pragma once

#include "core/service/service_plan.h"
#include "core/storm/storm.h"

#include <memory>

namespace cachestorm {

/// Starts the programs and then the storm on them, which is polled, stopped and given events like
/// any other. `run` must have been made from the plan's scenario; it and `servers` outlive the
/// storm. Once the programs have answered, the run's notices name the keys that were learnt.
/// Throws Error.
std::unique_ptr<Storm> startServiceStorm(Run& run, const ServicePlan& plan,
                                         ServerProvider& servers);

} // namespace cachestorm
