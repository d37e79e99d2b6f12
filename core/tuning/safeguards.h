#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// Closes the ways in which a bad setting could look good to a search.
/// - Turning requests away gives a fine latency, so unless `error_ratio` or the outcome itself has
///   a limit, none may be degraded, and none may fail where no fault makes it.
/// - A short run seldom draws a slow query, so each variant whose query time is a spread gets a
///   twin with it fixed at the p99.
Scenario withSafeguards(Scenario scenario);

} // namespace cachestorm
