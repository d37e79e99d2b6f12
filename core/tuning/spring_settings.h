#pragma once

#include "core/tuning/plan.h"

namespace cachestorm {

/// What was tuned, and what the scenario states about pools and the lock, as a Spring Boot
/// `application.properties`. A value that Spring does not read by itself comes with the Java that
/// does, in comments.
std::string springSettingsOf(const StudyPlan& plan, const GridPoint& point);

} // namespace cachestorm
