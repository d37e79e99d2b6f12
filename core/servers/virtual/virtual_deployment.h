#pragma once

#include "core/servers/provider.h"
#include "core/servers/virtual/virtual_redis_pool.h"

namespace cachestorm {

/// Blocks until the servers are ready. Throws Error.
std::unique_ptr<Deployment> deployOnVirtualClock(VirtualRedisPool& pool, const Settings& settings,
                                                 const std::stop_token& stop);

} // namespace cachestorm
