#pragma once

#include "app/commands.h"
#include "core/tuning/study.h"

namespace cachestorm {

/// Completes the plan from the arguments, carries it out with progress, then prints and exports
/// what was found. Throws Error, if a server failed only after it has handed over the rest.
ExitStatus studyInTerminal(StudyPlan plan, const Arguments& arguments, QtApplication& qt);

} // namespace cachestorm
