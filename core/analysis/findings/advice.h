#pragma once

#include "core/analysis/finding.h"
#include "core/history/settings_log.h"

namespace cachestorm {

/// Adds the fix for a finding's cause. This is the only step of a diagnosis that reads settings.
void advise(Finding& finding, const Settings& settings);

} // namespace cachestorm
