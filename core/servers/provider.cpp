#include "core/servers/provider.h"

#include "core/database/mysql_session.h"
#include "core/servers/deployment.h"
#include "core/servers/own/load.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

namespace cachestorm {
namespace {

Message describeRedis(const RedisHost& host) {
    RedisVisit visit(host.address, host.cap);
    switch (visit.address().mode) {
    case RedisAddress::Mode::Sentinel:
        return Message::tr("Connected to %1, through Sentinel.").arg(visit.version());
    case RedisAddress::Mode::Cluster:
        return Message::tr("Connected to a Cluster of %1.").arg(visit.version());
    case RedisAddress::Mode::Single:
        break;
    }
    return Message::tr("Connected to %1.").arg(visit.version());
}

} // namespace

struct ServerProvider::State {
    explicit State(ServerOptions chosen) : options(std::move(chosen)), stock(options) {}

    ServerOptions options;
    ServerStock stock;
};

ServerProvider::ServerProvider(ServerOptions options)
    : m_state(std::make_unique<State>(std::move(options))) {}

ServerProvider::~ServerProvider() = default;

const ServerOptions& ServerProvider::options() const {
    return m_state->options;
}

void ServerProvider::checkAllowed(const Variant& variant) const {
    for (const Event& event : variant.events) {
        checkAllowed(event);
    }
}

void ServerProvider::checkAllowed(const Event& event) const {
    const bool kills = event.action == Action::KillRedis;
    if (m_state->stock.ownRedis && (kills || event.action == Action::CutReplica)) {
        throw badInput(Message::tr("The event %1 is refused on your own Redis: CacheStorm kills "
                                   "and cuts only servers that it started. Remove the event, or "
                                   "use private servers.")
                           .arg(std::string(nameOf(event.action))));
    }
}

std::optional<Message> ServerProvider::loadToConfirm(const std::vector<Variant>& variants) const {
    const ServerStock& stock = m_state->stock;
    std::vector<std::string> redis;
    if (stock.ownRedis && !stock.ownRedis->address.isLoopback()) {
        std::ranges::transform(stock.ownRedis->address.endpoints, std::back_inserter(redis),
                               &Endpoint::text);
    }
    const bool remoteDatabase = stock.ownDatabase && !stock.ownDatabase->endpoint.isLoopback();
    if (redis.empty() && !remoteDatabase) {
        return std::nullopt;
    }
    return describeLoad(variants, fmt::format("{}", fmt::join(redis, ", ")),
                        remoteDatabase ? stock.ownDatabase->endpoint.text() : "",
                        options().maxCommands);
}

Message ServerProvider::testConnection() const {
    const ServerStock& stock = m_state->stock;
    if (!stock.ownDatabase) {
        return stock.ownRedis ? describeRedis(*stock.ownRedis)
                              : Message::tr("No address is given, so private servers are used.");
    }
    // Side by side, so that two slow servers take no longer than one.
    auto database = std::async(std::launch::async, [&stock] {
        return Message::tr("Connected to %1.").arg(MysqlSession(*stock.ownDatabase).version());
    });
    if (!stock.ownRedis) {
        return database.get();
    }
    const Message redis = describeRedis(*stock.ownRedis);
    return Message::tr("%1\n%2").arg(redis).arg(database.get());
}

std::shared_ptr<Reservation> ServerProvider::reserve(std::vector<Variant> variants) {
    std::optional<RedisHost>& host = m_state->stock.ownRedis;
    return std::make_shared<Reservation>(host ? &*host : nullptr, std::move(variants));
}

std::unique_ptr<Deployment> ServerProvider::deploy(const Variant& variant, const Progress& progress,
                                                   const std::stop_token& stop,
                                                   std::size_t position,
                                                   std::shared_ptr<Reservation> reservation) {
    checkAllowed(variant);
    raiseOpenFileLimit();
    const Progress silent = [](const Message&) {};
    return deployFrom(m_state->stock, reservation ? std::move(reservation) : reserve({variant}),
                      variant, position, progress ? progress : silent, stop);
}

RedisAddress ServerProvider::consoleAddress(std::size_t position) {
    return m_state->stock.privateRedis.consoleAddress(position);
}

} // namespace cachestorm
