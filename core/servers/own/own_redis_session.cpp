#include "core/servers/own/own_redis_session.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// A little more than one connection has, so that its own failure is the one reported.
constexpr Duration visitLimit = RedisSession::usualLimit + std::chrono::milliseconds(1000);

RedisAddress withClusterDetected(RedisAddress address, const std::shared_ptr<CommandCap>& cap) {
    if (address.mode != RedisAddress::Mode::Single) {
        return address;
    }
    // INFO and ROLE would tell too, but are @dangerous.
    RedisSession session(address, address.endpoints.front(), cap);
    const Reply slots = session.call(Command::of("CLUSTER", "SLOTS"));
    if (slots.kind == Reply::Kind::Array) {
        address.mode = RedisAddress::Mode::Cluster;
    } else if (slots.kind != Reply::Kind::Error) {
        throw serverError(session.failure());
    }
    return address;
}

} // namespace

Message redisFellSilent(const RedisAddress& address) {
    return Message::tr("Redis at %1 has stopped answering. Check the server and the network.")
        .arg(address.endpoints.front().text());
}

OwnRedisSession::OwnRedisSession(const RedisAddress& address, std::shared_ptr<CommandCap> cap)
    : m_address(withClusterDetected(address, cap)), m_cap(std::move(cap)),
      m_factory(m_loop, {.address = m_address, .cap = m_cap}), m_client(m_factory.connectPaced()) {
    const auto isReady = [this] { return m_factory.ready() && m_client->ready(); };
    m_loop.runUntil([&] { return isReady() || m_factory.failure(); }, visitLimit);
    if (!isReady()) {
        throw serverError(m_factory.failure().value_or(redisFellSilent(m_address)));
    }
}

std::string OwnRedisSession::version() {
    std::string version;
    forEachPrimary([&version](RedisSession& session) { version = session.version(); });
    return version;
}

std::vector<Reply> OwnRedisSession::call(const std::vector<Command>& commands) {
    // Shared, because replies can still come after a throw.
    const auto replies = std::make_shared<std::vector<Reply>>(commands.size());
    const auto answered = std::make_shared<std::size_t>(0);
    for (std::size_t index = 0; index < commands.size(); ++index) {
        m_client->send(commands[index], [replies, answered, index](const Reply& reply) {
            (*replies)[index] = reply;
            ++*answered;
        });
    }
    while (*answered < commands.size()) {
        const std::size_t before = *answered;
        if (!m_loop.runUntil([&] { return *answered == commands.size(); }, visitLimit) &&
            *answered == before) {
            throw serverError(redisFellSilent(m_address));
        }
    }
    if (std::ranges::count(*replies, Reply::Kind::Unreachable, &Reply::kind) > 0) {
        throw serverError(m_factory.failure().value_or(redisFellSilent(m_address)));
    }
    return std::move(*replies);
}

void OwnRedisSession::forEachPrimary(const std::function<void(RedisSession&)>& redis) {
    for (const ClientFactory::Member& member : members()) {
        if (member.leads) {
            RedisSession session(m_address, member.endpoint, m_cap);
            redis(session);
        }
    }
}

} // namespace cachestorm
