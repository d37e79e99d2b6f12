#include "core/servers/private/redis_faults.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

constexpr Duration supervisorTick = std::chrono::milliseconds(50);
constexpr int ticksForNewsToSpread = 4;
/// A Cluster that has lost most of its primaries promotes nobody until one returns.
constexpr Duration clusterPromotionLimit = std::chrono::seconds(10);

} // namespace

void RedisFaults::kill(RedisServer& server) {
    const std::scoped_lock lock(m_mutex);
    m_restarts.erase(&server);
    server.process().kill();
    if (m_replicated) {
        suitSentinelsToCut();
        supervise();
    }
}

void RedisFaults::restart(RedisServer& server) {
    const std::scoped_lock lock(m_mutex);
    if (!server.process().wasKilled()) {
        return;
    }
    if (m_replicated) {
        m_restarts.try_emplace(&server);
    } else {
        server.start();
    }
}

void RedisFaults::cutReplicas() {
    const std::scoped_lock lock(m_mutex);
    if (!m_replicated || !m_cutPrimaries.empty()) {
        return;
    }
    m_cutSince = Clock::now();
    for (RedisServer& server : m_servers) {
        if (server.process().isRunning() && server.isPrimary()) {
            server.call(Command::of("ACL", "SETUSER", replicaUser, "off"));
            server.call(Command::of("CLIENT", "KILL", "USER", replicaUser));
            m_cutPrimaries.push_back(&server);
        }
    }
    supervise();
}

void RedisFaults::healReplicas() {
    const std::scoped_lock lock(m_mutex);
    heal();
}

void RedisFaults::heal() {
    for (RedisServer* primary : std::exchange(m_cutPrimaries, {})) {
        if (primary->process().isRunning()) {
            primary->call(Command::of("ACL", "SETUSER", replicaUser, "on"));
            hurryReplicasOf(*primary);
        }
    }
}

// Replicas reconnect only once a second by themselves, so the cut would last longer than asked.
void RedisFaults::hurryReplicasOf(const RedisServer& primary) {
    if (!primary.isPrimary()) {
        return;
    }
    for (RedisServer& replica : m_servers) {
        if (&replica == &primary || replica.shard() != primary.shard() ||
            !replica.process().isRunning()) {
            continue;
        }
        if (m_sentinels.empty()) {
            const Reply id = primary.call(Command::of("CLUSTER", "MYID"));
            replica.call(Command::of("CLUSTER", "REPLICATE", id.text));
        } else {
            // Only a change of primary makes it connect at once.
            RedisSession session = replica.session();
            for (const Command& step :
                 {Command::of("MULTI"), Command::of("REPLICAOF", loopbackHost, replica.port()),
                  Command::of("REPLICAOF", loopbackHost, primary.port()), Command::of("EXEC")}) {
                session.call(step);
            }
        }
    }
}

// Sentinel does not promote a replica that was cut off for ten times down-after-milliseconds. That
// is five minutes by default, but only eight seconds with our short setting, which makes a failover
// quick to watch.
void RedisFaults::suitSentinelsToCut() {
    using std::chrono::milliseconds;
    const auto cutFor = m_cutPrimaries.empty()
                            ? milliseconds::zero()
                            : std::chrono::ceil<milliseconds>(Clock::now() - m_cutSince);
    const milliseconds patience = std::max(sentinelPatience, cutFor / 6);
    // SENTINEL SET syncs a file to disk, which is too slow to do for nothing.
    if (std::exchange(m_patience, patience) == patience) {
        return;
    }
    for (const RedisServer& sentinel : m_sentinels) {
        sentinel.call(Command::of("SENTINEL", "SET", privatePrimaryName, "down-after-milliseconds",
                                  std::to_string(patience.count())));
    }
}

void RedisFaults::supervise() {
    if (m_supervisor.joinable()) {
        return;
    }
    m_supervisor = std::jthread([this](const std::stop_token& stop) {
        const auto wasReplaced = [this](RedisServer* primary) {
            return primary->process().wasKilled() && successorOf(*primary) != nullptr;
        };
        std::unique_lock lock(m_mutex);
        while (!m_tick.wait_for(lock, stop, supervisorTick,
                                [&stop] { return stop.stop_requested(); })) {
            if (std::ranges::any_of(m_cutPrimaries, wasReplaced)) {
                heal();
            }
            for (auto& [server, restart] : m_restarts) {
                tryRestart(*server, restart);
            }
            std::erase_if(m_restarts,
                          [](const auto& entry) { return !entry.first->process().wasKilled(); });
        }
    });
}

RedisServer* RedisFaults::successorOf(const RedisServer& server) const {
    const auto found = std::ranges::find_if(m_servers, [&](RedisServer& other) {
        return other.shard() == server.shard() && other.process().isRunning() && other.isPrimary();
    });
    return found != m_servers.end() ? &*found : nullptr;
}

bool RedisFaults::isStillNamedPrimary(const RedisServer& server) const {
    const auto sentinelNamesIt = [&](const RedisServer& sentinel) {
        return sentinel.call(Command::of("SENTINEL", "MASTER", privatePrimaryName)).field("port") ==
               server.port();
    };
    const auto rangeNamesIt = [&](const Reply& range) {
        return range.elements.at(2).elements.at(1).integer == server.endpoint().port;
    };
    const auto nodeNamesIt = [&](const RedisServer& node) {
        return std::ranges::any_of(node.call(Command::of("CLUSTER", "SLOTS")).elements,
                                   rangeNamesIt);
    };
    return m_sentinels.empty() ? std::ranges::any_of(m_servers, nodeNamesIt)
                               : std::ranges::any_of(m_sentinels, sentinelNamesIt);
}

// If it came back before a promotion, it would be an empty primary, and its replicas would copy its
// empty data. If it came back before the clients knew of the promotion, it would get their reads.
void RedisFaults::tryRestart(RedisServer& server, Restart& restart) {
    if (const RedisServer* successor = successorOf(server)) {
        if (!isStillNamedPrimary(server) && ++restart.ticksSinceNews > ticksForNewsToSpread) {
            server.startAsReplicaOf(*successor);
        }
        return;
    }
    const bool hasPeer = std::ranges::any_of(m_servers, [&](RedisServer& other) {
        return other.shard() == server.shard() && other.process().isRunning();
    });
    if (!hasPeer || (m_sentinels.empty() && Clock::now() - restart.asked > clusterPromotionLimit)) {
        server.start();
    }
}

} // namespace cachestorm
