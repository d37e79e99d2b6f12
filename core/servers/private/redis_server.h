#pragma once

#include "core/redis/session.h"
#include "core/servers/private/server_process.h"
#include "core/servers/system.h"

#include <deque>

namespace cachestorm {

/// The name under which sentinels know a private primary.
inline constexpr const char* privatePrimaryName = "cachestorm";
/// Replicas log in as a user of their own, so that a primary can shut them out.
inline constexpr const char* replicaUser = "replica";
inline constexpr const char* consoleUser = "console";

/// What the servers of one private Redis share.
struct RedisSite {
    /// Empty: the installed program. Throws Error if it is missing or too old.
    explicit RedisSite(const std::string& chosenProgram, const std::stop_token& stop = {});

    std::filesystem::path program;
    Sandbox sandbox;
    std::string password = randomHex(32);
    std::string consolePassword = randomHex(32);
};

/// One private redis-server process: a data server or a sentinel.
class RedisServer {
public:
    enum class Kind : std::uint8_t { Data, ClusterNode, Sentinel };

    /// `variables` are added to its environment.
    RedisServer(const RedisSite& site, Kind kind, int shard = 0,
                std::vector<std::string> variables = {});

    /// Starts it empty, with these lines added to its configuration.
    void start(std::string_view extraConfiguration = {});
    void startAsReplicaOf(const RedisServer& primary);
    void awaitReady(const std::stop_token& stop);

    /// Each call makes its own connection, so any thread may.
    Reply call(const Command& command) const;
    [[nodiscard]] RedisSession session() const { return {address(), endpoint()}; }
    [[nodiscard]] bool isPrimary() const;

    [[nodiscard]] Endpoint endpoint() const { return {loopbackHost, m_port.number()}; }
    [[nodiscard]] RedisAddress address() const;
    [[nodiscard]] std::string port() const { return std::to_string(m_port.number()); }
    [[nodiscard]] std::string busPort() const { return std::to_string(m_busPort->number()); }
    [[nodiscard]] int shard() const { return m_shard; }
    [[nodiscard]] ServerProcess& process() { return m_process; }

private:
    [[nodiscard]] std::string configuration() const;

    const RedisSite& m_site;
    Kind m_kind;
    int m_shard;
    ReservedPort m_port;
    std::optional<ReservedPort> m_busPort;
    ServerProcess m_process;
};

using RedisServers = std::deque<RedisServer>;

} // namespace cachestorm
