#include "core/servers/private/private_redis.h"

#include <algorithm>

namespace cachestorm {

PrivateRedis::PrivateRedis(Shape shape, const std::string& program, const Progress& progress,
                           const std::stop_token& stop)
    : m_shape(shape), m_site(program, stop),
      m_faults(m_servers, m_sentinels, shape == Shape::Sentinel || shape == Shape::Cluster) {
    switch (shape) {
    case Shape::Single:
        progress(Message::tr("Starting Redis…"));
        formStandalones(m_site, m_servers, 1, stop);
        break;
    case Shape::Redlock:
        progress(Message::tr("Starting Redlock's five servers…"));
        formStandalones(m_site, m_servers, redlockServers, stop);
        break;
    case Shape::Sentinel:
        formSentinel(m_site, m_servers, m_sentinels, progress, stop);
        break;
    case Shape::Cluster:
        formCluster(m_site, m_servers, progress, stop);
        break;
    }
    m_version = m_servers[0].session().version();
}

ClientFactory::Options PrivateRedis::clientOptions() const {
    ClientFactory::Options options{.address = m_servers[0].address()};
    for (const RedisServer& server : m_servers) {
        options.servers.push_back(server.endpoint());
    }
    if (m_shape == Shape::Cluster) {
        options.address.mode = RedisAddress::Mode::Cluster;
        options.address.endpoints = options.servers;
    } else if (m_shape == Shape::Sentinel) {
        options.address.mode = RedisAddress::Mode::Sentinel;
        options.address.primaryName = privatePrimaryName;
        options.address.endpoints.clear();
        for (const RedisServer& sentinel : m_sentinels) {
            options.address.endpoints.push_back(sentinel.endpoint());
        }
    }
    return options;
}

RedisAddress PrivateRedis::consoleAddress() const {
    const auto primary = std::ranges::find_if(m_servers, &RedisServer::isPrimary);
    return {.mode = m_shape == Shape::Cluster ? RedisAddress::Mode::Cluster
                                              : RedisAddress::Mode::Single,
            .endpoints = {(primary != m_servers.end() ? *primary : m_servers[0]).endpoint()},
            .user = consoleUser,
            .password = m_site.consolePassword};
}

std::optional<Error> PrivateRedis::trouble() {
    for (RedisServers* group : {&m_servers, &m_sentinels}) {
        for (RedisServer& server : *group) {
            if (auto error = server.process().trouble()) {
                return error;
            }
        }
    }
    return std::nullopt;
}

bool PrivateRedis::isRunning() {
    const auto runs = [](RedisServer& server) { return server.process().isRunning(); };
    return std::ranges::all_of(m_servers, runs) && std::ranges::all_of(m_sentinels, runs);
}

bool PrivateRedis::reset() {
    if (!isRunning()) {
        return false;
    }
    // The first server of each shard is its primary, unless there has been a failover.
    const int shards = m_servers.back().shard() + 1;
    const int replicas = (static_cast<int>(m_servers.size()) / shards) - 1;
    for (int shard = 0; shard < shards; ++shard) {
        const RedisServer& primary = m_servers[shard];
        if (replicas == 0) {
            // The last run may have left commands unread.
            primary.call(Command::of("CLIENT", "KILL", "USER", "default"));
        }
        if (!emptyWithReplicas(primary, replicas)) {
            return false;
        }
    }
    return true;
}

} // namespace cachestorm
