#include "core/service/mysql_proxy.h"

#include "core/service/mysql_conversation.h"
#include "core/service/sockets.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>

#include <array>
#include <deque>
#include <set>

namespace cachestorm {

struct MysqlProxy::State : std::enable_shared_from_this<State> {
    State(Loop& loop, const Endpoint& server, OnRead listener)
        : acceptor(loop.io()), database(server), addresses(addressesOf(loop, server)),
          onRead(std::move(listener)) {}
    void accept();

    Tcp::acceptor acceptor;
    Endpoint database;
    std::vector<Tcp::endpoint> addresses;
    OnRead onRead;
    std::set<std::shared_ptr<Link>> links;
    std::optional<Message> obstacle;
};

/// One connection of the program, and the one to the database that stands behind it.
class MysqlProxy::Link : public std::enable_shared_from_this<Link> {
public:
    Link(State& proxy, Tcp::socket client)
        : m_proxy(proxy), m_client{std::move(client)},
          m_server{Tcp::socket(m_client.socket.get_executor())} {}

    void start() {
        boost::asio::async_connect(
            m_server.socket, m_proxy.addresses,
            [this, self = shared_from_this()](const SocketError& error, const Tcp::endpoint&) {
                if (error && !m_closed) {
                    m_proxy.obstacle = Message::tr("The database at %1 cannot be reached (%2).")
                                           .arg(m_proxy.database.text())
                                           .arg(error.message());
                }
                if (goesOn(error)) {
                    sendPromptly(m_client.socket);
                    sendPromptly(m_server.socket);
                    read(m_client, m_server);
                    read(m_server, m_client);
                }
            });
    }

    /// Tells nobody.
    void drop() {
        m_closed = true;
        closeQuietly(m_client.socket);
        closeQuietly(m_server.socket);
    }

private:
    struct Side {
        Tcp::socket socket;
        std::array<char, 16384> buffer{};
        std::string bytes{}; ///< Read from it, and not yet passed on.
        int holds = 0;
    };

    bool goesOn(const SocketError& error) {
        if (error) {
            close();
        }
        return !m_closed;
    }

    void close() {
        if (m_closed) {
            return;
        }
        drop();
        for (const OnEnd& onEnd : std::exchange(m_open, {})) {
            onEnd(QueryEventKind::Failed, [](bool) {});
        }
        m_proxy.links.erase(shared_from_this());
    }

    void read(Side& from, Side& to) {
        from.socket.async_read_some(boost::asio::buffer(from.buffer),
                                    [this, &from, &to, self = shared_from_this()](
                                        const SocketError& error, std::size_t size) {
                                        if (goesOn(error)) {
                                            from.bytes.assign(from.buffer.data(), size);
                                            const Proceed proceed = hold(from, to);
                                            &from == &m_client ? noteReads() : noteEnds();
                                            proceed(true);
                                        }
                                    });
    }

    void noteReads() {
        for (const SqlStatement& statement : m_conversation.fromClient(m_client.bytes)) {
            m_open.push_back(m_proxy.onRead(statement, hold(m_client, m_server)));
        }
        if (m_conversation.opaque()) {
            m_proxy.obstacle = Message::tr("The program encrypts or compresses what it sends to "
                                           "MySQL, which hides its queries. Turn that off.");
        }
    }

    void noteEnds() {
        for (const QueryEventKind kind : m_conversation.fromServer(m_server.bytes)) {
            if (!m_open.empty()) {
                const OnEnd onEnd = std::move(m_open.front());
                m_open.pop_front();
                onEnd(kind, hold(m_server, m_client));
            }
        }
    }

    Proceed hold(Side& from, Side& to) {
        ++from.holds;
        return [this, &from, &to, self = shared_from_this()](bool passes) {
            if (!passes) {
                close();
            } else if (--from.holds == 0 && !m_closed) {
                pass(from, to);
            }
        };
    }

    void pass(Side& from, Side& to) {
        boost::asio::async_write(
            to.socket, boost::asio::buffer(from.bytes),
            [this, &from, &to, self = shared_from_this()](const SocketError& error, std::size_t) {
                if (goesOn(error)) {
                    read(from, to);
                }
            });
    }

    State& m_proxy; ///< Gone once the link is closed.
    Side m_client;
    Side m_server;
    MysqlConversation m_conversation;
    std::deque<OnEnd> m_open;
    bool m_closed = false;
};

void MysqlProxy::State::accept() {
    acceptor.async_accept(
        [this, self = shared_from_this()](const SocketError& error, Tcp::socket client) {
            if (!acceptor.is_open()) {
                return;
            }
            if (!error) {
                (*links.insert(std::make_shared<Link>(*this, std::move(client))).first)->start();
            }
            accept();
        });
}

MysqlProxy::MysqlProxy(Loop& loop, const Endpoint& database, std::uint16_t port, OnRead onRead)
    : m_state(std::make_shared<State>(loop, database, std::move(onRead))) {
    try {
        m_state->acceptor =
            Tcp::acceptor(loop.io(), {boost::asio::ip::address_v4::loopback(), port});
    } catch (const boost::system::system_error& error) {
        throw serverError(Message::tr("Port %1 cannot be used for the program's database (%2). "
                                      "Choose another database_listen.")
                              .arg(std::to_string(port))
                              .arg(error.code().message()));
    }
    m_state->accept();
}

MysqlProxy::~MysqlProxy() {
    closeQuietly(m_state->acceptor);
    for (const auto& link : std::exchange(m_state->links, {})) {
        link->drop();
    }
}

std::uint16_t MysqlProxy::port() const {
    return m_state->acceptor.local_endpoint().port();
}

std::optional<Message> MysqlProxy::obstacle() const {
    return m_state->obstacle;
}

} // namespace cachestorm
