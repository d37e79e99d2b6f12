#include "core/servers/private/topologies.h"

#include <fmt/format.h>

#include <algorithm>

namespace cachestorm {
namespace {

constexpr int sentinelReplicas = 2;
constexpr int sentinelCount = 3;
constexpr int clusterShards = 3;
constexpr Duration topologyPoll = std::chrono::milliseconds(20);

// The sentinels are told of each other and of the replicas, which they would take seconds to find.
constexpr const char* sentinelConfiguration = R"(sentinel myid {id}
sentinel monitor {name} {host} {port} 2
sentinel auth-pass {name} {password}
sentinel down-after-milliseconds {name} {patience}
sentinel failover-timeout {name} 2000
sentinel parallel-syncs {name} 2
)";

void awaitAllReady(RedisServers& servers, const std::stop_token& stop) {
    for (RedisServer& server : servers) {
        server.awaitReady(stop);
    }
}

/// Until the condition holds for each of the servers.
void awaitEach(RedisServers& servers, const std::function<bool(RedisServer&)>& holds,
               const std::stop_token& stop) {
    for (RedisServer& server : servers) {
        const auto holdsNow = [&] {
            if (auto error = server.process().trouble()) {
                throw std::move(*error);
            }
            return holds(server);
        };
        awaitCondition(holdsNow,
                       Message::tr("The private Redis servers did not find each other in time. "
                                   "Check that the machine is not overloaded, and run again."),
                       stop, topologyPoll);
    }
}

std::string sentinelIdOf(const RedisServer& sentinel) {
    return fmt::format("{:0>40}", sentinel.port());
}

std::string configureSentinel(const RedisSite& site, const RedisServer& self,
                              const RedisServers& servers, const RedisServers& sentinels) {
    std::string text =
        fmt::format(fmt::runtime(sentinelConfiguration), fmt::arg("id", sentinelIdOf(self)),
                    fmt::arg("name", privatePrimaryName), fmt::arg("host", loopbackHost),
                    fmt::arg("port", servers[0].port()), fmt::arg("password", site.password),
                    fmt::arg("patience", sentinelPatience.count()));
    for (std::size_t replica = 1; replica < servers.size(); ++replica) {
        text += fmt::format("sentinel known-replica {} {} {}\n", privatePrimaryName, loopbackHost,
                            servers[replica].port());
    }
    for (const RedisServer& peer : sentinels) {
        if (&peer != &self) {
            text += fmt::format("sentinel known-sentinel {} {} {} {}\n", privatePrimaryName,
                                loopbackHost, peer.port(), sentinelIdOf(peer));
        }
    }
    return text;
}

void tuneSentinel(const RedisServer& sentinel) {
    const auto set = [&](const char* timer, const char* milliseconds) {
        sentinel.session().require(Command::of("SENTINEL", "DEBUG", timer, milliseconds));
    };
    // A sentinel connects to a new primary up to one ping period late. If that were longer than
    // down-after-milliseconds, it would fail over again and again. The period cannot be much
    // shorter: a replica's INFO comes once a second, and is trusted for only five periods.
    set("ping-period", "300");
    // One stall of the machine would otherwise suspend it for 30 s.
    set("tilt-period", "1000");
    set("info-period", "1000");
    set("ask-period", "200");
}

bool sentinelSeesEveryone(const RedisServer& sentinel) {
    const auto allAre = [&](std::string_view list, const auto& well) {
        const Reply found = sentinel.call(Command::of("SENTINEL", list, privatePrimaryName));
        return !found.elements.empty() && std::ranges::all_of(found.elements, well);
    };
    const auto isReplica = [](const Reply& one) {
        return one.field("flags") == "slave" && one.field("master-link-status") == "ok";
    };
    const auto isPeer = [](const Reply& one) { return one.field("flags") == "sentinel"; };
    return allAre("REPLICAS", isReplica) && allAre("SENTINELS", isPeer);
}

bool nodeSeesWholeCluster(const RedisServer& node) {
    const Reply slots = node.call(Command::of("CLUSTER", "SLOTS"));
    const auto hasReplica = [](const Reply& range) { return range.elements.size() == 4; };
    return slots.elements.size() == clusterShards &&
           std::ranges::all_of(slots.elements, hasReplica) &&
           infoField(node.call(Command::of("CLUSTER", "INFO")), "cluster_state") == "ok";
}

} // namespace

bool emptyWithReplicas(const RedisServer& primary, int count) {
    RedisSession session = primary.session();
    return !session.call(Command::of("FLUSHALL", "SYNC"), std::chrono::seconds(1)).failed() &&
           session.call(Command::of("WAIT", std::to_string(count), "200")).integer >= count;
}

void formStandalones(const RedisSite& site, RedisServers& servers, int count,
                     const std::stop_token& stop) {
    for (int shard = 0; shard < count; ++shard) {
        servers.emplace_back(site, RedisServer::Kind::Data, shard).start();
    }
    awaitAllReady(servers, stop);
}

void formSentinel(const RedisSite& site, RedisServers& servers, RedisServers& sentinels,
                  const Progress& progress, const std::stop_token& stop) {
    progress(Message::tr("Starting a Redis primary and two replicas…"));
    formStandalones(site, servers, 1, stop);
    for (int replica = 0; replica < sentinelReplicas; ++replica) {
        servers.emplace_back(site, RedisServer::Kind::Data).startAsReplicaOf(servers[0]);
    }
    const auto isInStep = [&](RedisServer&) {
        return emptyWithReplicas(servers[0], sentinelReplicas);
    };
    awaitAllReady(servers, stop);
    awaitEach(servers, isInStep, stop);

    progress(Message::tr("Starting three sentinels…"));
    for (int sentinel = 0; sentinel < sentinelCount; ++sentinel) {
        sentinels.emplace_back(site, RedisServer::Kind::Sentinel);
    }
    for (RedisServer& sentinel : sentinels) {
        sentinel.start(configureSentinel(site, sentinel, servers, sentinels));
    }
    awaitAllReady(sentinels, stop);
    for (const RedisServer& sentinel : sentinels) {
        tuneSentinel(sentinel);
    }
    awaitEach(sentinels, sentinelSeesEveryone, stop);
}

void formCluster(const RedisSite& site, RedisServers& servers, const Progress& progress,
                 const std::stop_token& stop) {
    progress(Message::tr("Starting six Redis servers…"));
    for (int node = 0; node < 2 * clusterShards; ++node) {
        servers.emplace_back(site, RedisServer::Kind::ClusterNode, node % clusterShards).start();
    }
    awaitAllReady(servers, stop);

    progress(Message::tr("Joining the servers into a Cluster…"));
    for (int node = 0; node < 2 * clusterShards; ++node) {
        RedisSession session = servers[node].session();
        session.require(Command::of("CLUSTER", "SET-CONFIG-EPOCH", std::to_string(node + 1)));
        if (node < clusterShards) {
            session.require(Command::of(
                "CLUSTER", "ADDSLOTSRANGE", std::to_string(node * slotCount / clusterShards),
                std::to_string(((node + 1) * slotCount / clusterShards) - 1)));
        }
        for (int earlier = 0; earlier < node; ++earlier) {
            session.require(Command::of("CLUSTER", "MEET", loopbackHost, servers[earlier].port(),
                                        servers[earlier].busPort()));
        }
    }
    const auto takesItsPlace = [&](RedisServer& node) {
        const RedisServer& primary = servers[node.shard()];
        const Reply id = primary.call(Command::of("CLUSTER", "MYID"));
        return &node == &primary ||
               !node.call(Command::of("CLUSTER", "REPLICATE", id.text)).failed();
    };
    awaitEach(servers, takesItsPlace, stop);

    progress(Message::tr("Waiting for the Cluster to agree…"));
    // A replica is listed only once it has received a write.
    const auto isReady = [&](RedisServer& node) {
        const auto isInStep = [](const RedisServer& primary) {
            return emptyWithReplicas(primary, 1);
        };
        return std::all_of(servers.begin(), servers.begin() + clusterShards, isInStep) &&
               nodeSeesWholeCluster(node);
    };
    awaitEach(servers, isReady, stop);
}

} // namespace cachestorm
