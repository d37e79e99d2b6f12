#pragma once

#include "core/node/callers.h"
#include "core/node/jobs.h"
#include "core/node/node.h"
#include "core/node/queries.h"
#include "core/node/triggers.h"
#include "core/redis/client_source.h"

#include <algorithm>

namespace cachestorm {

/// One variant's whole experiment: every node, the callers, the database and the armed events.
/// All of it belongs to the variant's thread.
struct Lab : AppContext {
    ClientSource& cache;
    std::vector<ClientSource*> lockServers;
    Database& database;

    Random queryTimes{settings.seed, Draws::Queries};
    Triggers triggers{};
    Queries queries{*this};
    Callers callers{*this};
    Jobs jobs{*this};
    std::vector<std::unique_ptr<Node>> nodes{};

    void addNodes(const ApplicationFactory& makeApplication) {
        for (std::int64_t id = 1; id <= settings.app.nodes; ++id) {
            nodes.push_back(
                std::make_unique<Node>(*this, static_cast<NodeId>(id), makeApplication));
        }
    }
};

} // namespace cachestorm
