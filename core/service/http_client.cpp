#include "core/service/http_client.h"

#include "core/runtime/deadline_queue.h"
#include "core/service/sockets.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/basic_parser.hpp>

#include <list>
#include <optional>
#include <set>

namespace cachestorm {

namespace {

/// Requests beyond this wait for a connection, as the system has only so many ports.
constexpr std::size_t mostHttpConnections = 4096;
constexpr std::size_t httpReadBytes = 4096;
constexpr std::uint32_t mostHeaderBytes = 64U << 10U;
constexpr std::size_t bodyBytesKept = std::size_t{1} << 20U;

/// Keeps the status and the start of the body. Storing headers would halve the rate.
class AnswerParser final : public boost::beast::http::basic_parser<false> {
public:
    explicit AnswerParser(std::string& body) : m_body(body) {
        m_body.clear();
        eager(true);
        header_limit(mostHeaderBytes);
        body_limit(boost::none);
    }

    unsigned code = 0;

private:
    using Text = boost::beast::string_view;

    std::size_t keep(Text piece) {
        m_body.append(piece.data(), std::min(piece.size(), bodyBytesKept - m_body.size()));
        return piece.size();
    }
    void on_response_impl(int status, Text /*reason*/, int /*version*/,
                          SocketError& /*error*/) override {
        code = status;
    }
    std::size_t on_body_impl(Text piece, SocketError& /*error*/) override { return keep(piece); }
    std::size_t on_chunk_body_impl(std::uint64_t /*left*/, Text piece,
                                   SocketError& /*error*/) override {
        return keep(piece);
    }
    // NOLINTBEGIN(readability-named-parameter)
    void on_request_impl(boost::beast::http::verb, Text, Text, int, SocketError&) override {}
    void on_field_impl(boost::beast::http::field, Text, Text, SocketError&) override {}
    void on_header_impl(SocketError&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, SocketError&) override {}
    void on_chunk_header_impl(std::uint64_t, Text, SocketError&) override {}
    void on_finish_impl(SocketError&) override {}
    // NOLINTEND(readability-named-parameter)

    std::string& m_body;
};

} // namespace

struct HttpClient::State {
    struct ReplyTimeout;
    struct Exchange : Deadline<ReplyTimeout> {
        std::string request;
        bool repeatable = false;
        Callback callback;
        Connection* connection = nullptr;
        std::list<Exchange>::iterator place;
    };

    State(Loop& owner, const Endpoint& server)
        : loop(owner), addresses(addressesOf(owner, server)),
          timeouts(owner,
                   [this](Deadline<ReplyTimeout>& due) { giveUp(static_cast<Exchange&>(due)); }) {}
    void dispatch();
    void giveUp(Exchange& exchange);
    void conclude(Exchange& exchange, const HttpAnswer& answer);

    Loop& loop;
    std::vector<Tcp::endpoint> addresses;
    DeadlineQueue<ReplyTimeout> timeouts;
    std::list<Exchange> waiting;
    std::list<Exchange> sent;
    std::set<std::shared_ptr<Connection>> connections;
    std::vector<Connection*> idle;
};

class HttpClient::Connection : public std::enable_shared_from_this<Connection> {
public:
    explicit Connection(State& client) : m_client(client), m_socket(client.loop.io()) {}

    void carry(State::Exchange& exchange) {
        m_exchange = &exchange;
        exchange.connection = this;
        m_request = exchange.request;
        m_parser.emplace(m_body);
        if (m_reused) {
            write();
            return;
        }
        boost::asio::async_connect(
            m_socket, m_client.addresses,
            [this, self = shared_from_this()](const SocketError& error, const Tcp::endpoint&) {
                if (m_exchange == nullptr) {
                    return;
                }
                if (error || m_request.empty()) {
                    end({error ? HttpAnswer::Kind::Unreachable : HttpAnswer::Kind::Answered},
                        false);
                } else {
                    sendPromptly(m_socket);
                    write();
                }
            });
    }

    /// Whatever is under way on it is never heard of.
    void close() {
        m_exchange = nullptr;
        closeQuietly(m_socket);
        m_client.connections.erase(shared_from_this());
    }

private:
    void write() {
        boost::asio::async_write(
            m_socket, boost::asio::buffer(m_request),
            [this, self = shared_from_this()](const SocketError& error, std::size_t) {
                if (m_exchange != nullptr) {
                    error ? fail() : read();
                }
            });
    }

    void read() {
        m_socket.async_read_some(
            m_input.prepare(httpReadBytes),
            [this, self = shared_from_this()](const SocketError& error, std::size_t size) {
                if (m_exchange != nullptr) {
                    m_input.commit(size);
                    error ? endOfInput() : parse();
                }
            });
    }

    void parse() {
        SocketError error;
        while (m_input.size() > 0 && !error && !m_parser->is_done()) {
            m_input.consume(m_parser->put(m_input.data(), error));
            if (m_parser->is_done() && m_parser->code < 200) {
                m_parser.emplace(m_body); // The real answer follows.
            }
        }
        if ((error && error != boost::beast::http::error::need_more) ||
            m_input.size() > mostHeaderBytes) {
            fail();
        } else if (m_parser->is_done()) {
            end({.status = m_parser->code, .body = m_body},
                m_parser->keep_alive() && m_input.size() == 0 && m_exchange->repeatable);
        } else {
            read();
        }
    }

    void endOfInput() {
        if (m_parser->is_header_done() && m_parser->need_eof()) {
            end({.status = m_parser->code, .body = m_body}, false);
        } else {
            fail();
        }
    }

    void fail() {
        if (!m_reused || m_parser->got_some()) {
            end({HttpAnswer::Kind::Broken}, false);
            return;
        }
        m_exchange->connection = nullptr;
        m_client.waiting.splice(m_client.waiting.begin(), m_client.sent, m_exchange->place);
        close();
        m_client.dispatch();
    }

    void end(const HttpAnswer& answer, bool kept) {
        State::Exchange& exchange = *std::exchange(m_exchange, nullptr);
        // The callback may send on this connection, which empties the body.
        const std::string body(answer.body);
        if (kept) {
            m_reused = true;
            m_client.idle.push_back(this);
        } else {
            close();
        }
        m_client.conclude(exchange, {answer.kind, answer.status, body});
    }

    State& m_client;
    Tcp::socket m_socket;
    State::Exchange* m_exchange = nullptr;
    std::string m_request;
    boost::beast::flat_buffer m_input;
    std::string m_body;
    std::optional<AnswerParser> m_parser;
    bool m_reused = false;
};

void HttpClient::State::dispatch() {
    while (!waiting.empty() && (!idle.empty() || connections.size() < mostHttpConnections)) {
        Exchange& exchange = waiting.front();
        sent.splice(sent.end(), waiting, waiting.begin());
        Connection* connection = nullptr;
        if (exchange.repeatable && !idle.empty()) {
            connection = idle.back();
            idle.pop_back();
        } else {
            connection = connections.insert(std::make_shared<Connection>(*this)).first->get();
        }
        connection->carry(exchange);
    }
}

void HttpClient::State::giveUp(Exchange& exchange) {
    if (exchange.connection != nullptr) {
        exchange.connection->close();
    }
    conclude(exchange, {HttpAnswer::Kind::TimedOut});
}

void HttpClient::State::conclude(Exchange& exchange, const HttpAnswer& answer) {
    const Callback callback = std::move(exchange.callback);
    (exchange.connection == nullptr ? waiting : sent).erase(exchange.place);
    callback(answer);
    dispatch();
}

HttpClient::HttpClient(Loop& loop, const Endpoint& server)
    : m_state(std::make_shared<State>(loop, server)) {}

HttpClient::~HttpClient() {
    abandonAll();
}

void HttpClient::send(std::string request, bool repeatable, Time start, Duration timeout,
                      Callback callback) {
    State::Exchange& exchange = m_state->waiting.emplace_back();
    exchange.request = std::move(request);
    exchange.repeatable = repeatable;
    exchange.callback = std::move(callback);
    exchange.place = std::prev(m_state->waiting.end());
    m_state->timeouts.add(exchange, start, timeout);
    m_state->dispatch();
}

void HttpClient::abandonAll() {
    for (const auto& connection : std::exchange(m_state->connections, {})) {
        connection->close();
    }
    m_state->idle.clear();
    m_state->waiting.clear();
    m_state->sent.clear();
}

} // namespace cachestorm
