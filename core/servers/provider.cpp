#include "core/servers/provider.h"

#include "core/database/mysql_session.h"
#include "core/servers/deployment.h"
#include "core/servers/own/load.h"
#include "core/servers/virtual/virtual_deployment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

namespace cachestorm {
namespace {

Message describeRedis(const OwnRedisServer& host) {
    OwnRedisSession redis(host.address, host.cap);
    switch (redis.address().mode) {
    case RedisAddress::Mode::Sentinel:
        return Message::tr("Connected to %1, through Sentinel.").arg(redis.version());
    case RedisAddress::Mode::Cluster:
        return Message::tr("Connected to a Cluster of %1.").arg(redis.version());
    case RedisAddress::Mode::Single:
        break;
    }
    return Message::tr("Connected to %1.").arg(redis.version());
}

/// An obstacle to the virtual clock that is known without trying a server.
std::optional<Message> plainObstacle(const ServerOptions& options, const Settings& settings) {
    if (!options.redisUrl.empty() || !options.databaseUrl.empty()) {
        return Message::tr("The virtual clock works only with private servers, as it cannot set "
                           "the time of yours.");
    }
    return virtualClockObstacleIn(settings);
}

} // namespace

struct ServerProvider::State {
    explicit State(ServerOptions chosen)
        : options(std::move(chosen)), pools(options), virtualRedis(options.redisProgram) {}

    ServerOptions options;
    ServerPools pools;
    VirtualRedisPool virtualRedis;
};

ServerProvider::ServerProvider(ServerOptions options)
    : m_state(std::make_unique<State>(std::move(options))) {}

ServerProvider::~ServerProvider() = default;

const ServerOptions& ServerProvider::options() const {
    return m_state->options;
}

void ServerProvider::checkAllowed(const Variant& variant) const {
    if (variant.settings.clock == ClockChoice::Virtual) {
        if (const auto obstacle = plainObstacle(options(), variant.settings)) {
            throw badInput(virtualClockRefusal(*obstacle));
        }
    }
    for (const Event& event : variant.events) {
        checkAllowed(event);
    }
}

void ServerProvider::checkAllowed(const Event& event) const {
    const bool kills = event.kind == EventKind::KillRedis;
    if (m_state->pools.ownRedis && (kills || event.kind == EventKind::CutReplica)) {
        throw badInput(Message::tr("The event %1 is refused on your own Redis: CacheStorm kills "
                                   "and cuts only servers that it started. Remove the event, or "
                                   "use private servers.")
                           .arg(std::string(nameOf(event.kind))));
    }
}

std::optional<Message> ServerProvider::loadToConfirm(const std::vector<Variant>& variants) const {
    const ServerPools& pools = m_state->pools;
    std::vector<std::string> redis;
    if (pools.ownRedis && !pools.ownRedis->address.isLoopback()) {
        std::ranges::transform(pools.ownRedis->address.endpoints, std::back_inserter(redis),
                               &Endpoint::text);
    }
    const bool remoteDatabase = pools.ownDatabase && !pools.ownDatabase->endpoint.isLoopback();
    if (redis.empty() && !remoteDatabase) {
        return std::nullopt;
    }
    return describeLoad(variants, fmt::format("{}", fmt::join(redis, ", ")),
                        remoteDatabase ? pools.ownDatabase->endpoint.text() : "",
                        options().maxCommands);
}

Message ServerProvider::testConnection() const {
    const ServerPools& pools = m_state->pools;
    if (!pools.ownDatabase) {
        return pools.ownRedis ? describeRedis(*pools.ownRedis)
                              : Message::tr("No address is given, so private servers are used.");
    }
    // Side by side, so that two slow servers take no longer than one.
    auto database = std::async(std::launch::async, [&pools] {
        return Message::tr("Connected to %1.").arg(MysqlSession(*pools.ownDatabase).version());
    });
    if (!pools.ownRedis) {
        return database.get();
    }
    const Message redis = describeRedis(*pools.ownRedis);
    return Message::tr("%1\n%2").arg(redis).arg(database.get());
}

std::optional<Message> ServerProvider::virtualClockObstacle(const Variant& variant,
                                                            const std::stop_token& stop) {
    const std::optional<Message> obstacle = plainObstacle(options(), variant.settings);
    return obstacle ? obstacle : m_state->virtualRedis.obstacle(stop);
}

ChosenClock ServerProvider::chooseClock(const std::vector<Variant>& variants, ClockKind byDefault,
                                        const std::stop_token& stop) {
    const ClockChoice choice = variants.front().settings.clock;
    if (choice == ClockChoice::Real ||
        (choice == ClockChoice::Auto && byDefault == ClockKind::Real)) {
        return {};
    }
    for (const Variant& variant : variants) {
        checkAllowed(variant);
        if (const std::optional<Message> obstacle = virtualClockObstacle(variant, stop)) {
            if (choice == ClockChoice::Virtual) {
                throw serverError(virtualClockRefusal(*obstacle));
            }
            return {.fallback = Message::tr("%1 Real time is used instead.").arg(*obstacle)};
        }
    }
    return {ClockKind::Virtual};
}

std::unique_ptr<Deployment> ServerProvider::deployOnVirtualClock(const Variant& variant,
                                                                 const std::stop_token& stop) {
    if (const auto obstacle = plainObstacle(options(), variant.settings)) {
        throw badInput(*obstacle);
    }
    return cachestorm::deployOnVirtualClock(m_state->virtualRedis, variant.settings, stop);
}

std::shared_ptr<Reservation> ServerProvider::reserve(std::vector<Variant> variants) {
    std::optional<OwnRedisServer>& host = m_state->pools.ownRedis;
    return std::make_shared<Reservation>(host ? &*host : nullptr, std::move(variants));
}

std::unique_ptr<Deployment> ServerProvider::deploy(const Variant& variant, const Progress& progress,
                                                   const std::stop_token& stop,
                                                   std::size_t position,
                                                   std::shared_ptr<Reservation> reservation) {
    checkAllowed(variant);
    raiseOpenFileLimit();
    const Progress silent = [](const Message&) {};
    return deployFrom(m_state->pools, reservation ? std::move(reservation) : reserve({variant}),
                      variant, position, progress ? progress : silent, stop);
}

RedisAddress ServerProvider::consoleAddress(std::size_t position) {
    return m_state->pools.privateRedis.consoleAddress(position);
}

} // namespace cachestorm
