#include "core/redis/link.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr Duration shortestBackOff = std::chrono::milliseconds(5);
constexpr Duration longestBackOff = std::chrono::milliseconds(100);

} // namespace

Link::Link(const Connector& connector, Endpoint endpoint, Connection::Hooks hooks,
           Connection::Peer peer)
    : m_connector(connector), m_endpoint(std::move(endpoint)), m_hooks(std::move(hooks)),
      m_peer(peer) {
    connect();
    m_usable = m_connection.get();
}

Link::~Link() {
    m_connection->close();
}

void Link::connect() {
    Connection::Hooks hooks = m_hooks;
    hooks.onOpen = [this] { onOpen(); };
    hooks.onBroken = [this](const Message& why) { onBroken(why); };
    m_connection = Connection::open(m_connector, m_endpoint, std::move(hooks), m_peer);
}

void Link::onOpen() {
    m_usable = m_connection.get();
    m_openedAt = m_connector.loop.now();
    m_down = false;
    if (m_hooks.onOpen) {
        m_hooks.onOpen();
    }
}

void Link::onBroken(const Message& why) {
    m_usable = nullptr;
    m_down = !m_openedAt;
    // A server that accepts and drops at once must not be hammered either.
    if (m_openedAt && std::chrono::abs(m_connector.loop.now() - *m_openedAt) > longestBackOff) {
        m_backOff = {};
    }
    m_openedAt.reset();
    m_connector.loop.after(m_backOff, m_lifetime.guard([this] { connect(); }));
    m_backOff = std::clamp(2 * m_backOff, shortestBackOff, longestBackOff);
    if (m_hooks.onBroken) {
        m_hooks.onBroken(why);
    }
}

} // namespace cachestorm
