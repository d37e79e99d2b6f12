#pragma once

#include "core/servers/private/redis_faults.h"

namespace cachestorm {

/// The processes of one Redis that the app started.
class PrivateRedis {
public:
    enum class Shape : std::uint8_t { Single, Sentinel, Cluster, Redlock };

    /// Blocks until it is ready. Throws Error.
    PrivateRedis(Shape shape, const std::string& program, const Progress& progress,
                 const std::stop_token& stop);

    [[nodiscard]] Shape shape() const { return m_shape; }
    [[nodiscard]] const std::string& version() const { return m_version; }
    [[nodiscard]] RedisServers& servers() { return m_servers; }
    [[nodiscard]] RedisFaults& faults() { return m_faults; }
    [[nodiscard]] ClientFactory::Options clientOptions() const;
    /// Of the primary, or of the Cluster.
    [[nodiscard]] RedisAddress consoleAddress() const;

    [[nodiscard]] std::optional<Error> trouble();
    /// Whether every process runs. It asks none of them.
    [[nodiscard]] bool isRunning();
    /// Empties it for the next run. False if it cannot be reused.
    [[nodiscard]] bool reset();

private:
    Shape m_shape;
    RedisSite m_site;
    RedisServers m_servers;
    RedisServers m_sentinels;
    RedisFaults m_faults;
    std::string m_version;
};

} // namespace cachestorm
