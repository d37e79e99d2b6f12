#pragma once

#include "core/analysis/audits/audits.h"

namespace cachestorm {

// The only step of a diagnosis that reads settings.

/// The changes that should remove a finding's cause, best first. None is in force, impossible with
/// the rest of the variant, or expected to turn many more requests away. `settings` are those in
/// force when it happened.
std::vector<Fix> fixesFor(const Finding& finding, const Audits& audits, const Variant& variant,
                          const Settings& settings);

/// What would help, in words that name no setting.
Message remedyFor(const Finding& finding);
/// The remedy, then the finding's fixes in words. `settings` is null with no scenario.
Message adviceFor(const Finding& finding, const Settings* settings);

} // namespace cachestorm
