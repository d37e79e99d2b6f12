#include "core/wire/redis_proxy.h"

#include "core/redis/command.h"
#include "core/redis/session.h"
#include "core/servers/system.h"
#include "core/wire/monitor_feed.h"
#include "core/wire/proxy_connection.h"

#include <boost/asio/io_context.hpp>
#include <cassert>
#include <deque>
#include <vector>

namespace cachestorm {

class RedisProxy::State : public std::enable_shared_from_this<State> {
public:
    using Tcp = boost::asio::ip::tcp;

    struct NodePort {
        NodeId node;
        Tcp::acceptor acceptor;
        ProxyCues cues;
        std::vector<std::shared_ptr<ProxyConnection>> connections;
        std::uint64_t accepted = 0;
    };

    State(Loop& turning, const RedisAddress& privateRedis, Recogniser& recogniser)
        : loop(turning), redis(privateRedis),
          feed(std::make_shared<MonitorFeed>(loop, redis, user, recogniser)) {}

    void listen(std::uint16_t port) {
        NodePort& added =
            ports.emplace_back(NodePort{NodeId(ports.size() + 1), Tcp::acceptor(loop.io())});
        try {
            added.acceptor =
                Tcp::acceptor(loop.io(), {boost::asio::ip::address_v4::loopback(), port});
        } catch (const boost::system::system_error& error) {
            throw serverError(Message::tr("The Redis proxy cannot listen on port %1 (%2). Stop "
                                          "what uses that port, or choose another.")
                                  .arg(std::to_string(port))
                                  .arg(error.code().message()));
        }
    }

    void accept(NodePort& port) {
        port.acceptor.async_accept([this, &port, state = weak_from_this()](
                                       boost::system::error_code error, Tcp::socket client) {
            if (state.expired()) {
                return;
            }
            if (error) {
                // There are no descriptors left, so an immediate try would fail too.
                loop.after(std::chrono::milliseconds(10), [this, &port, state] {
                    if (!state.expired()) {
                        accept(port);
                    }
                });
                return;
            }
            ++port.accepted;
            // While Redis is away the client is shut out, as it would be by Redis.
            if (feed->ready()) {
                const Endpoint& server = redis.endpoints.front();
                std::erase_if(port.connections,
                              [](const auto& connection) { return connection->closed(); });
                port.connections.push_back(std::make_shared<ProxyConnection>(
                    std::move(client), port.node, user, *feed, port.cues));
                port.connections.back()->start(
                    {boost::asio::ip::make_address(server.host), server.port});
            }
            accept(port);
        });
    }

    template <typename Visit> void forEach(NodeId node, Visit visit) {
        for (NodePort& port : ports) {
            if (node == NodeId::None || node == port.node) {
                visit(port);
            }
        }
    }

    Loop& loop;
    RedisAddress redis;
    ProxyUser user{"program", randomHex(32)};
    std::shared_ptr<MonitorFeed> feed;
    std::deque<NodePort> ports;
    std::string formerNotifications;
};

RedisProxy::RedisProxy(Loop& loop, const RedisAddress& privateRedis, Recogniser& recogniser,
                       std::size_t nodes, std::uint16_t firstPort)
    : m_state(std::make_shared<State>(loop, privateRedis, recogniser)) {
    assert(privateRedis.isLoopback() && nodes > 0);
    for (std::size_t i = 0; i < nodes; ++i) {
        m_state->listen(i == 0 ? firstPort : 0);
    }
    RedisSession session(privateRedis, privateRedis.endpoints.front());
    m_state->formerNotifications =
        session.require(Command::of("CONFIG", "GET", "notify-keyspace-events"))
            .field("notify-keyspace-events");
    MonitorFeed& feed = *m_state->feed;
    feed.connect();
    loop.runUntil([&] { return feed.ready() || !feed.failure().empty(); },
                  std::chrono::seconds(10));
    if (!feed.ready()) {
        throw serverError(
            Message::tr("The private Redis did not let the proxy in: %1").arg(feed.failure()));
    }
    m_state->forEach(NodeId::None, [this](State::NodePort& port) { m_state->accept(port); });
}

// The server may be used again for a storm.
RedisProxy::~RedisProxy() {
    cut(NodeId::None);
    if (m_state->feed->ready()) {
        failureOf([this] {
            RedisSession session(m_state->redis, m_state->redis.endpoints.front());
            session.call(Command::of("CONFIG", "SET", "notify-keyspace-events",
                                     m_state->formerNotifications));
            session.call(Command::of("ACL", "DELUSER", m_state->user.name));
        });
    }
}

std::uint16_t RedisProxy::port(NodeId node) const {
    return m_state->ports.at(raw(node) - 1U).acceptor.local_endpoint().port();
}

std::uint64_t RedisProxy::connections(NodeId node) const {
    return m_state->ports.at(raw(node) - 1U).accepted;
}

void RedisProxy::setSynchronous(bool on) {
    m_state->forEach(NodeId::None, [on](State::NodePort& port) { port.cues.synchronous = on; });
}

void RedisProxy::catchUp(Loop::Callback done) {
    m_state->feed->catchUp(std::move(done));
}

void RedisProxy::onError(const std::function<void(std::string_view text)>& listener) {
    m_state->forEach(NodeId::None, [&](State::NodePort& port) { port.cues.onError = listener; });
}

void RedisProxy::hold(NodeId node, bool held) {
    m_state->forEach(node, [held](State::NodePort& port) {
        port.cues.held = held;
        for (const auto& connection : port.connections) {
            connection->resume();
        }
    });
}

void RedisProxy::cut(NodeId node) {
    m_state->forEach(node, [](State::NodePort& port) {
        for (const auto& connection : port.connections) {
            connection->close();
        }
    });
}

void RedisProxy::dropNextReply(NodeId node) {
    m_state->forEach(node, [](State::NodePort& port) { port.cues.dropsNextReply = true; });
}

void RedisProxy::dropMessages(NodeId node, bool dropped) {
    m_state->forEach(node, [dropped](State::NodePort& port) { port.cues.dropsMessages = dropped; });
}

} // namespace cachestorm
