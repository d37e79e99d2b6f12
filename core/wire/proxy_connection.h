#pragma once

#include "core/wire/monitor_feed.h"
#include "core/wire/proxy_filters.h"

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <memory>
#include <string>

namespace cachestorm {

/// What the proxy's owner has asked for one node.
struct ProxyCues {
    bool synchronous = false;
    bool held = false;
    bool dropsNextReply = false;
    bool dropsMessages = false;
    ReplyFilter::ErrorListener onError;
};

/// One connection of a node's, with its own connection to Redis.
class ProxyConnection : public std::enable_shared_from_this<ProxyConnection> {
public:
    using Socket = boost::asio::ip::tcp::socket;

    /// `feed` and `cues` must last until it is closed.
    ProxyConnection(Socket client, NodeId node, const ProxyUser& user, MonitorFeed& feed,
                    ProxyCues& cues);

    void start(const boost::asio::ip::tcp::endpoint& redis);
    /// Passes on what is waiting, unless the node is held.
    void resume();
    void close();
    [[nodiscard]] bool closed() const { return m_closed; }

private:
    /// The bytes from one socket to the other.
    struct Direction {
        Socket& from;
        Socket& to;
        std::string unsent;
        std::size_t unconfirmed = 0; ///< At the end of `unsent`, waiting for the recogniser.
        bool reading = false;
        bool blocked = false; ///< `to` takes no more for now.
        bool ended = false;   ///< `from` has no more.
        std::array<char, 16384> received;
    };

    void read(Direction& direction);
    void takeCommands(std::string_view bytes);
    void takeReplies(std::string_view bytes);
    void pump(Direction& direction);

    Socket m_client;
    Socket m_redis;
    NodeId m_node;
    MonitorFeed& m_feed;
    ProxyCues& m_cues;
    CommandFilter m_commandFilter;
    ReplyFilter m_replyFilter;
    Direction m_commands{m_client, m_redis};
    Direction m_replies{m_redis, m_client};
    std::uint16_t m_port = 0; ///< By which Redis knows it; zero until it is connected.
    bool m_losesReply = false;
    bool m_closed = false;
};

} // namespace cachestorm
