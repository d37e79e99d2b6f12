#pragma once

#include "core/redis/pending.h"
#include "core/redis/reply_reader.h"
#include "core/redis/stream.h"

#include <boost/circular_buffer.hpp>

namespace cachestorm {

/// How long a server has to accept a connection and answer its greeting.
inline constexpr Duration greetingLimit = std::chrono::seconds(3);

Message silenceOf(const Endpoint& endpoint);

/// What every connection to one Redis has in common.
struct Connector {
    Connector(Loop& onLoop, RedisAddress to, std::shared_ptr<CommandCap> under)
        : loop(onLoop), address(std::move(to)), tls(makeTlsContext(address)),
          cap(std::move(under)) {}

    [[nodiscard]] bool clustered() const { return address.mode == RedisAddress::Mode::Cluster; }
    /// Whether the cap, if any, lets one more of the run's commands go.
    [[nodiscard]] bool admit() const { return !cap || cap->admit(); }

    Loop& loop;
    RedisAddress address;
    std::shared_ptr<TlsContext> tls;
    std::shared_ptr<CommandCap> cap;
};

/// One pipelined connection, from its greeting until it breaks. Commands wait for the greeting.
class Connection final : public Stream::Listener, public std::enable_shared_from_this<Connection> {
public:
    enum class Peer : std::uint8_t { Data, Sentinel };

    /// Each may be left empty.
    struct Hooks {
        std::function<void()> onOpen;
        /// Comes before the commands in flight are answered with Unreachable.
        std::function<void(const Message& why)> onBroken;
        /// Takes what answers no command: the traffic of a subscription.
        ReplyCallback onPush;
        /// Sees an error first; true if it has taken the command over.
        std::function<bool(Pending&, const Reply&)> onError;
    };

    static std::shared_ptr<Connection> open(const Connector& connector, const Endpoint& endpoint,
                                            Hooks hooks, Peer peer = Peer::Data);
    Connection(const Connector& connector, Endpoint endpoint, Hooks hooks, Peer peer);
    ~Connection();

    /// These two do not check the command cap; the caller does. Nothing may be sent after `close`.
    void send(const Command& command, Pending&& pending) {
        if (m_pending.full()) {
            m_pending.set_capacity(2 * m_pending.capacity());
        }
        m_pending.push_back(std::move(pending));
        write(command);
    }
    void write(const Command& command) {
        if (m_open) {
            m_stream->write(command.wire());
        } else {
            m_held.append(command.wire());
        }
    }
    /// For the client's own housekeeping, which the cap counts but never refuses.
    void ask(const Command& command, ReplyCallback callback = {});

    /// No hook or callback is called after this.
    void close();
    /// Closes it as if it had broken.
    void onBroken(const Message& why) override;

    [[nodiscard]] bool isOpen() const { return m_open; }
    [[nodiscard]] bool isClosed() const { return m_closed; }

private:
    enum class Greeting : std::uint8_t { Auth, Select, Ping };

    void greet();
    void onGreeted(const Reply& reply);
    [[nodiscard]] std::optional<Message> objectionTo(Greeting greeting, const Reply& reply) const;
    void onBytes(std::string_view bytes) override;

    const Connector& m_connector;
    Endpoint m_endpoint;
    Hooks m_hooks;
    Peer m_peer;
    std::shared_ptr<Stream> m_stream;
    ReplyReader m_reader;
    std::vector<Greeting> m_greetings;
    std::string m_held;
    boost::circular_buffer<Pending> m_pending{16};
    CallbackSink m_callbacks;
    bool m_open = false;
    bool m_closed = false;
    bool m_abandoned = false;
};

} // namespace cachestorm
