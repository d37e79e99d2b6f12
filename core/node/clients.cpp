#include "core/node/clients.h"

#include "core/node/environment.h"

namespace cachestorm {

Clients::Clients(const Environment& environment, bool counted)
    : cache(environment.cache.connect(counted)) {
    for (Fleet* server : environment.lockServers) {
        lockServers.push_back(server->connect(counted));
    }
}

bool Clients::ready() const {
    return cache->ready() && std::ranges::all_of(lockServers, &Client::ready);
}

} // namespace cachestorm
