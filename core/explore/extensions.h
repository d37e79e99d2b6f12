#pragma once

#include "core/analysis/analysis.h"
#include "core/explore/race.h"

namespace cachestorm {

/// One more request or fault for a race. A request may bring an expiry with it.
struct Extension {
    std::vector<Move> moves;
    int cost = 0; ///< The cheapest races are tried first, so what breaks most often costs least.
};

/// The ways to go on from a race, found from what happened in it: a request or a fault at each
/// step that it took, and on both sides of each deadline.
std::vector<Extension> extensionsOf(const Race& race, const Analysis& played,
                                    const Subject& subject, const Faults& allowed);

} // namespace cachestorm
