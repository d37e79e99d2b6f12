#pragma once

#include "core/servers/own/own_redis_run.h"
#include "core/servers/private/private_mariadb.h"
#include "core/servers/private/redis_pool.h"
#include "core/servers/reservation.h"

namespace cachestorm {

/// Everything that a provider has to give out.
struct ServerPools {
    /// Throws Error for a malformed address.
    explicit ServerPools(const ServerOptions& options);

    /// Starts it if none is running. Throws Error.
    std::shared_ptr<PrivateMariadb> privateMariadb(const Progress& progress,
                                                   const std::stop_token& stop);

    RedisPool privateRedis;
    std::optional<OwnRedisServer> ownRedis;
    std::optional<MysqlAddress> ownDatabase;
    std::shared_ptr<CommandCap> ownDatabaseCap;

private:
    std::mutex m_mariadbMutex;
    std::shared_ptr<PrivateMariadb> m_mariadb;
};

/// Blocks until the servers are ready. Throws Error.
std::unique_ptr<Deployment> deployFrom(ServerPools& pools, std::shared_ptr<Reservation> reservation,
                                       const Variant& variant, std::size_t position,
                                       const Progress& progress, const std::stop_token& stop);

} // namespace cachestorm
