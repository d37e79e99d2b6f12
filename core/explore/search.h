#pragma once

#include "core/explore/exploration.h"
#include "core/servers/provider.h"

#include <functional>

namespace cachestorm {

struct ExploreOptions {
    Faults faults{allOf<Fault>.begin(), allOf<Fault>.end()};
    Duration budget = std::chrono::seconds(10); ///< Real time, shared by the variants.
};

/// Called many times a second with what has been found so far. False stops the search.
using ExploreObserver = std::function<bool(const Exploration&)>;

/// Looks for ways to break each variant, on the virtual clock and on all cores. Throws Error.
Exploration explore(const Scenario& scenario, ServerProvider& servers,
                    const ExploreOptions& options, const ExploreObserver& observer);

} // namespace cachestorm
