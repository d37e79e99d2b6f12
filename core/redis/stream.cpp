#include "core/redis/stream.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>

#include <array>
#include <optional>

namespace cachestorm {

namespace asio = boost::asio;

struct TlsContext {
    asio::ssl::context context{asio::ssl::context::tls_client};
    /// Sentinels and Clusters name their servers by IP, so the name that the user gave also counts.
    std::string givenHost;
};

namespace {

class SocketStream final : public Stream, public std::enable_shared_from_this<SocketStream> {
public:
    SocketStream(Loop& loop, Endpoint endpoint, std::shared_ptr<TlsContext> tls,
                 std::weak_ptr<Listener> listener)
        : m_loop(loop), m_endpoint(std::move(endpoint)), m_tlsContext(std::move(tls)),
          m_listener(std::move(listener)), m_resolver(loop.io()), m_socket(loop.io()) {}

    void start() {
        ErrorCode isName;
        const auto address = asio::ip::make_address(m_endpoint.host, isName);
        m_named = isName.failed();
        if (!m_named) {
            connect({Tcp::endpoint(address, m_endpoint.port)});
            return;
        }
        m_resolver.async_resolve(
            m_endpoint.host, std::to_string(m_endpoint.port),
            [this, self = shared_from_this()](ErrorCode error,
                                              const Tcp::resolver::results_type& found) {
                if (error) {
                    fail(Message::tr("The host %1 was not found. Check its spelling.")
                             .arg(m_endpoint.host));
                } else if (!m_closed) {
                    connect({found.begin(), found.end()});
                }
            });
    }

    void close() override {
        m_closed = true;
        m_listener.reset();
        m_resolver.cancel();
        m_socket.close(m_ignored);
    }

private:
    using ErrorCode = boost::system::error_code;
    using Tcp = asio::ip::tcp;

    void connect(const std::vector<Tcp::endpoint>& candidates) {
        asio::async_connect(
            m_socket, candidates,
            [this, self = shared_from_this()](ErrorCode error, const Tcp::endpoint&) {
                if (error || m_closed) {
                    fail(Message::tr("Could not connect to Redis at %1 (%2). Check the host and "
                                     "port, and that the server is running.")
                             .arg(m_endpoint.text())
                             .arg(error.message()));
                    return;
                }
                m_socket.set_option(Tcp::no_delay(true), m_ignored);
                m_socket.non_blocking(true, m_ignored);
                m_tlsContext ? secure() : begin();
            });
    }

    void secure() {
        SSL* ssl = m_tls.emplace(m_socket, m_tlsContext->context).native_handle();
        if (m_named) {
            SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                     m_endpoint.host.data());
        }
        m_tls->set_verify_callback([this](bool trusted, asio::ssl::verify_context& chain) {
            using NameCheck = asio::ssl::host_name_verification;
            m_wrongName = trusted && !NameCheck(m_endpoint.host)(true, chain) &&
                          !NameCheck(m_tlsContext->givenHost)(true, chain);
            return trusted && !m_wrongName;
        });
        m_tls->async_handshake(asio::ssl::stream_base::client,
                               [this, self = shared_from_this()](ErrorCode error) {
                                   error ? fail(explainHandshake(error)) : begin();
                               });
    }

    Message explainHandshake(ErrorCode error) {
        if (m_wrongName) {
            return Message::tr("The certificate of %1 is for another host name. Use the name that "
                               "it was issued to.")
                .arg(m_endpoint.text());
        }
        if (const long result = SSL_get_verify_result(m_tls->native_handle());
            result != X509_V_OK) {
            return Message::tr("The certificate of %1 is not trusted (%2). If your own authority "
                               "signed it, give that authority's CA file.")
                .arg(m_endpoint.text())
                .arg(X509_verify_cert_error_string(result));
        }
        return Message::tr("The TLS handshake with %1 failed (%2). If the server does not use "
                           "TLS, write redis:// in the address.")
            .arg(m_endpoint.text())
            .arg(error.message());
    }

    void begin() {
        m_writable = true;
        flush();
        read();
    }

    void read() {
        if (m_closed) {
            return;
        }
        auto onRead = [this, self = shared_from_this()](ErrorCode error, std::size_t size) {
            if (error) {
                failAsLost(error);
            } else if (const auto listener = m_listener.lock()) {
                listener->onBytes({m_received.data(), size});
                read();
            }
        };
        m_tls ? m_tls->async_read_some(asio::buffer(m_received), std::move(onRead))
              : m_socket.async_read_some(asio::buffer(m_received), std::move(onRead));
    }

    void flushSoon() override {
        m_loop.defer([self = shared_from_this()] { self->flush(); });
    }

    void flush() {
        if (!m_writable || m_closed || m_unsent.empty()) {
            return;
        }
        // The socket nearly always takes it all, which saves the turn that a completion costs.
        // An error shows again in the write below.
        const std::size_t taken =
            m_tls ? 0 : m_socket.write_some(asio::buffer(m_unsent), m_ignored);
        if (taken == m_unsent.size()) {
            m_unsent.clear();
            return;
        }
        m_sending.swap(m_unsent);
        m_unsent.clear();
        m_writable = false;
        auto onWritten = [this, self = shared_from_this()](ErrorCode error, std::size_t) {
            m_writable = !error;
            error ? failAsLost(error) : flush();
        };
        const auto rest = asio::buffer(m_sending) + taken;
        m_tls ? asio::async_write(*m_tls, rest, std::move(onWritten))
              : asio::async_write(m_socket, rest, std::move(onWritten));
    }

    void failAsLost(ErrorCode error) {
        fail(Message::tr("Redis at %1 closed the connection (%2). Check that it is running, and "
                         "whether it needs TLS (rediss://).")
                 .arg(m_endpoint.text())
                 .arg(error.message()));
    }

    void fail(const Message& why) {
        const auto listener = m_listener.lock();
        close();
        if (listener) {
            listener->onBroken(why);
        }
    }

    Loop& m_loop;
    Endpoint m_endpoint;
    std::shared_ptr<TlsContext> m_tlsContext;
    std::weak_ptr<Listener> m_listener;
    Tcp::resolver m_resolver;
    Tcp::socket m_socket;
    std::optional<asio::ssl::stream<Tcp::socket&>> m_tls;
    ErrorCode m_ignored;
    std::string m_sending;
    bool m_named = false;
    bool m_wrongName = false;
    bool m_writable = false;
    bool m_closed = false;
    std::array<char, 65536> m_received;
};

} // namespace

std::shared_ptr<TlsContext> makeTlsContext(const RedisAddress& address) {
    if (!address.tls) {
        return nullptr;
    }
    auto tls = std::make_shared<TlsContext>();
    tls->givenHost = address.endpoints.front().host;
    tls->context.set_verify_mode(asio::ssl::verify_peer);
    SSL_CTX_set_min_proto_version(tls->context.native_handle(), TLS1_2_VERSION);
    try {
        address.caFile.empty() ? tls->context.set_default_verify_paths()
                               : tls->context.load_verify_file(address.caFile);
    } catch (const boost::system::system_error&) {
        throw badInput(Message::tr("The CA file %1 could not be read. It must hold certificates "
                                   "in PEM form.")
                           .arg(address.caFile));
    }
    return tls;
}

std::shared_ptr<Stream> Stream::open(Loop& loop, const Endpoint& endpoint,
                                     std::shared_ptr<TlsContext> tls,
                                     std::weak_ptr<Listener> listener) {
    auto stream =
        std::make_shared<SocketStream>(loop, endpoint, std::move(tls), std::move(listener));
    stream->start();
    return stream;
}

} // namespace cachestorm
