#include "core/wire/proxy_connection.h"

#include "core/redis/command.h"

#include <utility>

namespace cachestorm {
namespace {

using SocketError = boost::system::error_code;

/// Beyond this it stops reading, so that the sender feels a slow receiver.
constexpr std::size_t mostUnsentBytes = std::size_t{1} << 20U;

} // namespace

ProxyConnection::ProxyConnection(Socket client, NodeId node, const ProxyUser& user,
                                 MonitorFeed& feed, ProxyCues& cues)
    : m_client(std::move(client)), m_redis(m_client.get_executor()), m_node(node), m_feed(feed),
      m_cues(cues), m_commandFilter(user) {
    m_commands.unsent = Command::of("AUTH", user.name, user.password).wire();
}

void ProxyConnection::start(const boost::asio::ip::tcp::endpoint& redis) {
    m_redis.async_connect(redis, [this, self = shared_from_this()](SocketError error) {
        if (error || m_closed) {
            close();
            return;
        }
        for (Socket* socket : {&m_client, &m_redis}) {
            socket->set_option(boost::asio::ip::tcp::no_delay(true), error);
            socket->non_blocking(true, error);
        }
        m_port = m_redis.local_endpoint(error).port();
        m_feed.assign(m_port, m_node, self);
        resume();
    });
}

void ProxyConnection::resume() {
    if (m_port != 0) {
        pump(m_commands);
        pump(m_replies);
    }
}

void ProxyConnection::close() {
    if (std::exchange(m_closed, true)) {
        return;
    }
    SocketError ignored;
    m_client.close(ignored);
    m_redis.close(ignored);
}

void ProxyConnection::read(Direction& direction) {
    direction.reading = true;
    direction.from.async_read_some(
        boost::asio::buffer(direction.received),
        [this, &direction, self = shared_from_this()](SocketError error, std::size_t size) {
            direction.reading = false;
            if (m_closed) {
                return;
            }
            const std::string_view bytes(direction.received.data(), size);
            direction.ended = error.failed();
            &direction == &m_commands ? takeCommands(bytes) : takeReplies(bytes);
            pump(direction);
        });
}

void ProxyConnection::takeCommands(std::string_view bytes) {
    m_losesReply = m_losesReply || (!bytes.empty() && std::exchange(m_cues.dropsNextReply, false));
    m_commandFilter.pass(bytes, m_commands.unsent);
}

void ProxyConnection::takeReplies(std::string_view bytes) {
    const std::size_t before = m_replies.unsent.size();
    m_replyFilter.pass(bytes, m_cues.dropsMessages, m_cues.onError, m_replies.unsent);
    const std::size_t added = m_replies.unsent.size() - before;
    if (added > 0 && m_losesReply) {
        // Redis finishes what it has been sent before it sees the end.
        close();
    } else if (added > 0 && (m_cues.synchronous || m_replies.unconfirmed > 0)) {
        m_replies.unconfirmed += added;
        m_feed.catchUp([this, self = shared_from_this(), added] {
            m_replies.unconfirmed -= added;
            pump(m_replies);
        });
    }
}

void ProxyConnection::pump(Direction& direction) {
    if (m_closed || m_cues.held) {
        return;
    }
    SocketError error;
    if (const std::size_t ready = direction.unsent.size() - direction.unconfirmed;
        ready > 0 && !direction.blocked) {
        const std::size_t taken =
            direction.to.write_some(boost::asio::buffer(direction.unsent.data(), ready), error);
        direction.unsent.erase(0, taken);
        if (error && error != boost::asio::error::would_block) {
            // Redis may have said why before it hung up, and that must still reach the client.
            direction.unsent.clear();
            if (&direction == &m_replies) {
                close();
            }
            return;
        }
        if (taken < ready) {
            direction.blocked = true;
            direction.to.async_wait(Socket::wait_write,
                                    [this, &direction, self = shared_from_this()](SocketError) {
                                        direction.blocked = false;
                                        pump(direction);
                                    });
        }
    }
    if (direction.ended && direction.unsent.empty()) {
        // A client that has only finished sending still gets its replies.
        direction.to.shutdown(Socket::shutdown_send, error);
        if (&direction == &m_replies) {
            close();
        }
    } else if (!direction.ended && !direction.reading &&
               direction.unsent.size() < mostUnsentBytes) {
        read(direction);
    }
}

} // namespace cachestorm
