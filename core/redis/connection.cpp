#include "core/redis/connection.h"

#include <utility>

namespace cachestorm {

Message silenceOf(const Endpoint& endpoint) {
    return Message::tr("Redis at %1 did not answer in time. Check the address, any firewall on "
                       "the way, and whether both sides agree on TLS (rediss://).")
        .arg(endpoint.text());
}

std::shared_ptr<Connection> Connection::open(const Connector& connector, const Endpoint& endpoint,
                                             Hooks hooks, Peer peer) {
    auto connection = std::make_shared<Connection>(connector, endpoint, std::move(hooks), peer);
    const auto breakAfter = [&](Duration delay, Message why) {
        connector.loop.after(delay, [weak = std::weak_ptr(connection), why = std::move(why)] {
            if (const auto late = weak.lock(); late && !late->m_open) {
                late->onBroken(why);
            }
        });
    };
    // Load on this machine needs no confirmation, so it must not be redirected to another machine.
    if (connector.address.isLoopback() && !endpoint.isLoopback()) {
        breakAfter({}, Message::tr("The address is on this machine, but it leads on to %1, which "
                                   "is not. Give an address that is not loopback, so that you can "
                                   "confirm the load.")
                           .arg(endpoint.text()));
        return connection;
    }
    connection->m_stream = Stream::open(connector.loop, endpoint, connector.tls, connection);
    connection->greet();
    breakAfter(greetingLimit, silenceOf(endpoint));
    return connection;
}

Connection::Connection(const Connector& connector, Endpoint endpoint, Hooks hooks, Peer peer)
    : m_connector(connector), m_endpoint(std::move(endpoint)), m_hooks(std::move(hooks)),
      m_peer(peer) {}

Connection::~Connection() {
    close();
}

void Connection::ask(const Command& command, ReplyCallback callback) {
    if (m_connector.cap) {
        m_connector.cap->charge();
    }
    send(command, m_callbacks.add(std::move(callback)));
}

void Connection::close() {
    m_open = false;
    m_closed = true;
    m_abandoned = true;
    if (m_stream) {
        m_stream->close();
    }
}

void Connection::onBroken(const Message& why) {
    if (m_closed) {
        return;
    }
    const auto self = shared_from_this();
    close();
    m_abandoned = false;
    if (m_hooks.onBroken) {
        m_hooks.onBroken(why);
    }
    const Reply unreachable{.kind = Reply::Kind::Unreachable};
    while (!m_pending.empty() && !m_abandoned) {
        const Pending pending = std::move(m_pending.front());
        m_pending.pop_front();
        pending.sink->onReply(pending.tag, unreachable);
    }
}

void Connection::greet() {
    const auto say = [this](Greeting greeting, const Command& command) {
        m_greetings.push_back(greeting);
        m_stream->write(command.wire());
    };
    const RedisAddress& address = m_connector.address;
    if (m_peer == Peer::Sentinel && !address.sentinelPassword.empty()) {
        say(Greeting::Auth, Command::of("AUTH", address.sentinelPassword));
    } else if (!address.user.empty()) {
        say(Greeting::Auth, Command::of("AUTH", address.user, address.password));
    } else if (!address.password.empty()) {
        say(Greeting::Auth, Command::of("AUTH", address.password));
    }
    if (m_peer == Peer::Data && address.database != 0) {
        say(Greeting::Select, Command::of("SELECT", std::to_string(address.database)));
    }
    say(Greeting::Ping, Command::of("PING"));
}

std::optional<Message> Connection::objectionTo(Greeting greeting, const Reply& reply) const {
    // A sentinel often has no password where the data servers have one. The PING shows whether it
    // needs one.
    if (!reply.failed() || (greeting == Greeting::Auth && m_peer == Peer::Sentinel) ||
        (greeting == Greeting::Ping && reply.isError("NOPERM"))) {
        return std::nullopt;
    }
    if (reply.isError("NOAUTH")) {
        return (m_peer == Peer::Sentinel
                    ? Message::tr("The sentinel at %1 needs its own password. Put it in "
                                  "CACHESTORM_SENTINEL_PASSWORD.")
                    : Message::tr("Redis at %1 needs a password. Put it in the address or in "
                                  "CACHESTORM_REDIS_PASSWORD."))
            .arg(m_endpoint.text());
    }
    // The server's own words about AUTH are left out, as they can quote the password.
    if (greeting == Greeting::Auth && !reply.text.starts_with("ERR max number of clients")) {
        return Message::tr("Redis at %1 refused the user name or password. Check both.")
            .arg(m_endpoint.text());
    }
    if (greeting == Greeting::Select) {
        return Message::tr("Redis at %1 refused database number %2 (%3). Choose another.")
            .arg(m_endpoint.text())
            .arg(std::to_string(m_connector.address.database))
            .arg(reply.text);
    }
    return Message::tr("Redis at %1 turned the connection away: %2")
        .arg(m_endpoint.text())
        .arg(reply.text);
}

void Connection::onGreeted(const Reply& reply) {
    if (m_connector.cap) {
        m_connector.cap->charge();
    }
    if (const auto objection = objectionTo(m_greetings.front(), reply)) {
        onBroken(*objection);
        return;
    }
    m_greetings.erase(m_greetings.begin());
    if (m_greetings.empty()) {
        m_open = true;
        m_stream->write(std::exchange(m_held, {}));
        if (m_hooks.onOpen) {
            m_hooks.onOpen();
        }
    }
}

void Connection::onBytes(std::string_view bytes) {
    while (!m_closed) {
        const Reply* reply = m_reader.next(bytes);
        if (reply == nullptr) {
            break;
        }
        if (!m_open) {
            onGreeted(*reply);
        } else if (!m_pending.empty()) {
            Pending pending = std::move(m_pending.front());
            m_pending.pop_front();
            if (!reply->failed() || !m_hooks.onError || !m_hooks.onError(pending, *reply)) {
                pending.sink->onReply(pending.tag, *reply);
            }
        } else if (m_hooks.onPush) {
            m_hooks.onPush(*reply);
        }
    }
    if (m_reader.broken()) {
        onBroken(Message::tr("The server at %1 does not speak the Redis protocol. Check the port, "
                             "and whether it needs TLS (rediss://).")
                     .arg(m_endpoint.text()));
    }
}

} // namespace cachestorm
