#include "core/node/clients.h"

#include "core/node/lab.h"

namespace cachestorm {

Clients::Clients(const Lab& lab, bool counted) : cache(lab.cache.connect(counted)) {
    for (ClientSource* server : lab.lockServers) {
        lockServers.push_back(server->connect(counted));
    }
}

bool Clients::ready() const {
    return cache->ready() && std::ranges::all_of(lockServers, &Client::ready);
}

} // namespace cachestorm
