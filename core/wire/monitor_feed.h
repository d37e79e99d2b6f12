#pragma once

#include "core/redis/address.h"
#include "core/redis/stream.h"
#include "core/runtime/loop.h"
#include "core/wire/monitor_parser.h"
#include "core/wire/proxy_filters.h"
#include "core/wire/recogniser.h"
#include "core/wire/resp_scanner.h"

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace cachestorm {

/// The proxy's own connection to a private Redis. It creates the proxy's user, and then feeds the
/// recogniser from MONITOR. Expiries come over the same connection, so both are in Redis's order.
class MonitorFeed final : public Stream::Listener,
                          public std::enable_shared_from_this<MonitorFeed> {
public:
    MonitorFeed(Loop& loop, RedisAddress redis, ProxyUser user, Recogniser& recogniser);
    ~MonitorFeed();
    MonitorFeed(const MonitorFeed&) = delete;
    MonitorFeed& operator=(const MonitorFeed&) = delete;

    /// It connects again whenever Redis has gone.
    void connect();
    [[nodiscard]] bool ready() const { return m_ready; }
    /// Why it is not; empty while it is still trying.
    [[nodiscard]] const Message& failure() const { return m_failure; }
    /// Commands from this port are the node's, from its login as the proxy's user on.
    void assign(std::uint16_t port, NodeId node, std::weak_ptr<void> connection) {
        m_newNodes[port] = node;
        m_connections[port] = std::move(connection);
    }
    /// Calls `done` once the recogniser has taken all that Redis has executed by now.
    void catchUp(Loop::Callback done);

private:
    void onBytes(std::string_view bytes) override;
    void onBroken(const Message& why) override;
    void takeMessage(std::string_view message);
    void takeCommand(const Executed& command);
    void takeExpiries();
    void ping();

    Loop& m_loop;
    RedisAddress m_redis;
    ProxyUser m_user;
    Recogniser& m_recogniser;
    std::shared_ptr<Stream> m_stream;
    RespScanner m_scanner;
    std::string m_message;
    MonitorParser m_parser;
    /// Heard while a script was held back, so they came during it or after it.
    std::vector<std::pair<int, std::string>> m_expiries;
    std::unordered_map<std::uint16_t, NodeId> m_newNodes; ///< By port, until their login.
    std::unordered_map<std::uint16_t, NodeId> m_nodes;
    std::unordered_map<std::uint16_t, std::weak_ptr<void>> m_connections;
    std::deque<std::vector<Loop::Callback>> m_pings; ///< Who waits for each.
    bool m_lastPingUnsent = false;
    bool m_ready = false;
    Message m_failure;
};

} // namespace cachestorm
