#pragma once

#include "core/node/delete_tracker.h"
#include "core/node/holder_tracker.h"
#include "core/node/keys.h"
#include "core/node/recorder.h"
#include "core/runtime/random.h"

#include <map>

namespace cachestorm {

/// What an application's own code can use. Strategies and locks get only this and their node, so
/// they cannot act on the true time, on other nodes or on faults that are yet to come.
struct AppContext {
    Loop& loop;
    Settings settings; ///< As they stand now.
    Keys keys;
    bool cluster = false;

    // Instruments. Code reports to them, and decides nothing by them.
    Recorder& recorder;
    DeleteTracker deletes{};
    HolderTracker holders{};

    std::map<Draws, Random> randomStreams{};

    Random& random(Draws purpose) {
        return randomStreams.try_emplace(purpose, settings.seed, purpose).first->second;
    }
    Duration draw(const Spread& spread, Draws purpose) {
        return spread.low == spread.high ? spread.low : spread.quantile(random(purpose).share());
    }
};

} // namespace cachestorm
