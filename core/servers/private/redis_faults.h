#pragma once

#include "core/servers/private/topologies.h"

#include <condition_variable>
#include <map>
#include <thread>

namespace cachestorm {

/// Kills, restarts and cuts the servers of one private Redis. What must wait for a promotion is
/// done by a thread of its own.
class RedisFaults {
public:
    RedisFaults(RedisServers& servers, RedisServers& sentinels, bool replicated)
        : m_servers(servers), m_sentinels(sentinels), m_replicated(replicated) {}

    void kill(RedisServer& server);
    void restart(RedisServer& server);
    void cutReplicas();
    void healReplicas();

    /// Whether nothing was done that a later run could notice.
    [[nodiscard]] bool leftNoTrace() const { return !m_supervisor.joinable(); }

private:
    using Clock = std::chrono::steady_clock;

    struct Restart {
        Clock::time_point asked = Clock::now();
        int ticksSinceNews = 0;
    };

    void supervise();
    void suitSentinelsToCut();
    void heal();
    void hurryReplicasOf(const RedisServer& primary);
    void tryRestart(RedisServer& server, Restart& restart);
    [[nodiscard]] bool isStillNamedPrimary(const RedisServer& server) const;
    [[nodiscard]] RedisServer* successorOf(const RedisServer& server) const;

    RedisServers& m_servers;
    RedisServers& m_sentinels;
    bool m_replicated;
    std::mutex m_mutex;
    std::condition_variable_any m_tick;
    std::vector<RedisServer*> m_cutPrimaries;
    Clock::time_point m_cutSince;
    std::chrono::milliseconds m_patience = sentinelPatience;
    std::map<RedisServer*, Restart> m_restarts;
    std::jthread m_supervisor;
};

} // namespace cachestorm
