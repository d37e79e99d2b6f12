#pragma once

#include "core/servers/private/redis_server.h"
#include "core/servers/provider.h"

namespace cachestorm {

/// How long a private primary may be silent before its sentinels replace it.
inline constexpr std::chrono::milliseconds sentinelPatience{800};

// Each of these adds servers, starts them, and blocks until they are ready; a replicated Redis is
// ready when it could survive its primary's death. They throw Error.

void formStandalones(const RedisSite& site, RedisServers& servers, int count,
                     const std::stop_token& stop);
/// A primary, then its two replicas; and three sentinels.
void formSentinel(const RedisSite& site, RedisServers& servers, RedisServers& sentinels,
                  const Progress& progress, const std::stop_token& stop);
/// Three primaries, then the replica of each.
void formCluster(const RedisSite& site, RedisServers& servers, const Progress& progress,
                 const std::stop_token& stop);

/// Empties a primary. False unless that many replicas confirm it promptly.
bool emptyWithReplicas(const RedisServer& primary, int count);

} // namespace cachestorm
