#pragma once

#include "core/redis/connection.h"
#include "core/runtime/lifetime.h"

namespace cachestorm {

/// A connection to one server that is made again whenever it breaks. Every new connection gets the
/// same hooks.
class Link {
public:
    Link(const Connector& connector, Endpoint endpoint, Connection::Hooks hooks,
         Connection::Peer peer = Connection::Peer::Data);
    ~Link();

    /// Null unless it is open, or the first one is still being made.
    [[nodiscard]] Connection* usable() const { return m_usable; }
    [[nodiscard]] bool isOpen() const { return m_connection->isOpen(); }
    /// Whether the last try to connect failed. A connection that was merely dropped is no proof
    /// that the server is down: Sentinel drops those of every server that it reconfigures.
    [[nodiscard]] bool isDown() const { return m_down; }
    /// Answers what is in flight with Unreachable.
    void drop() { m_connection->onBroken({}); }

private:
    void connect();
    void onOpen();
    void onBroken(const Message& why);

    const Connector& m_connector;
    Endpoint m_endpoint;
    Connection::Hooks m_hooks;
    Connection::Peer m_peer;
    std::shared_ptr<Connection> m_connection;
    Connection* m_usable = nullptr;
    std::optional<Time> m_openedAt;
    Duration m_backOff{};
    bool m_down = false;
    Lifetime m_lifetime;
};

} // namespace cachestorm
