#pragma once

#include "app/commands.h"
#include "core/analysis/run.h"

namespace cachestorm {

/// The variants side by side with their expectations and findings, or all of it as JSON.
void printRun(const Run& run, bool asJson);
/// By its expectations alone.
ExitStatus statusOf(const Run& run);

/// As stories, with the time of each in the margin.
std::string findingsInWords(const std::vector<Finding>& findings);

} // namespace cachestorm
