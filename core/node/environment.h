#pragma once

#include "core/node/callers.h"
#include "core/node/jobs.h"
#include "core/node/keys.h"
#include "core/node/node.h"
#include "core/node/queries.h"
#include "core/node/recorder.h"
#include "core/node/triggers.h"
#include "core/node/witness.h"
#include "core/redis/fleet.h"
#include "core/runtime/random.h"

#include <algorithm>

namespace cachestorm {

/// What the nodes of one variant share. All of it belongs to the variant's thread.
struct Environment {
    Loop& loop;
    Recorder& recorder;
    Fleet& cache;
    std::vector<Fleet*> lockServers;
    Database& database;
    Settings settings; ///< As they stand now.
    Keys keys;
    bool cluster = false;
    std::int64_t startUnixMs = 0;

    Random queryTimes{settings.seed, Draws::Queries};
    Random random{settings.seed, Draws::Other};
    Triggers triggers{};
    Witness witness{};
    Queries queries{*this};
    Callers callers{*this};
    Jobs jobs{*this};
    std::vector<std::unique_ptr<Node>> nodes{};

    void addNodes(const ProgramFactory& makeProgram) {
        for (std::int64_t id = 1; id <= settings.app.nodes; ++id) {
            nodes.push_back(std::make_unique<Node>(*this, static_cast<NodeId>(id), makeProgram));
        }
    }

    Duration draw(const Spread& spread) { return spread.quantile(random.share()); }

    /// By the true clock.
    [[nodiscard]] std::int64_t unixMs(Time at) const {
        return startUnixMs + std::chrono::floor<std::chrono::milliseconds>(at).count();
    }
};

} // namespace cachestorm
