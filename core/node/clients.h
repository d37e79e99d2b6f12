#pragma once

#include "core/redis/client.h"

namespace cachestorm {

struct Lab;

/// One application's clients: the cache's, and one for each of Redlock's servers.
struct Clients {
    /// What `counted` clients send goes into `redis_commands`.
    Clients(const Lab& lab, bool counted);

    [[nodiscard]] bool ready() const;

    std::unique_ptr<Client> cache;
    std::vector<std::unique_ptr<Client>> lockServers;
};

} // namespace cachestorm
