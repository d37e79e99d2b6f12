#include "core/redis/session.h"

#include "core/redis/connection.h"
#include "core/redis/version.h"

#include <fmt/format.h>

namespace cachestorm {

struct RedisSession::State {
    State(const RedisAddress& address, Endpoint to, std::shared_ptr<CommandCap> cap)
        : connector(loop, address, std::move(cap)), server(std::move(to)) {}

    Loop loop;
    Connector connector;
    Endpoint server;
    CallbackSink callbacks;
    std::shared_ptr<Connection> connection;
    Message failure;
};

RedisSession::RedisSession(const RedisAddress& address, Endpoint server,
                           std::shared_ptr<CommandCap> cap)
    : m_state(std::make_unique<State>(address, std::move(server), std::move(cap))) {}

RedisSession::~RedisSession() = default;

Reply RedisSession::call(const Command& command, Duration limit) {
    State& state = *m_state;
    if (state.connector.cap) {
        state.connector.cap->awaitPaced();
    }
    if (!state.connection || state.connection->isClosed()) {
        state.connection =
            Connection::open(state.connector, state.server,
                             {.onBroken = [&state](const Message& why) { state.failure = why; }});
    }
    std::optional<Reply> answer;
    state.connection->send(command,
                           state.callbacks.add([&answer](const Reply& reply) { answer = reply; }));
    if (!state.loop.runUntil([&] { return answer.has_value(); }, limit)) {
        state.connection->close();
        state.failure = silenceOf(state.server);
        return {.kind = Reply::Kind::TimedOut};
    }
    return std::move(*answer);
}

Reply RedisSession::require(const Command& command, Duration limit) {
    Reply reply = call(command, limit);
    if (reply.kind == Reply::Kind::Error) {
        const std::string words = command.text();
        throw serverError(Message::tr("Redis at %1 refused %2: %3")
                              .arg(m_state->server.text())
                              .arg(words.substr(0, words.find(' ')))
                              .arg(reply.text));
    }
    if (reply.failed()) {
        throw serverError(failure());
    }
    return reply;
}

const Message& RedisSession::failure() const {
    return m_state->failure;
}

const Endpoint& RedisSession::server() const {
    return m_state->server;
}

std::string RedisSession::version() {
    const Reply hello = call(Command::of("HELLO", "2"));
    // Before version 6 there is no HELLO, and no ACL that could refuse INFO.
    const std::string version(
        hello.failed() ? infoField(require(Command::of("INFO", "server")), "redis_version")
                       : hello.field("version"));
    checkRedisVersion(version, m_state->server.text());
    return fmt::format("{} {}", hello.field("server") == "valkey" ? "Valkey" : "Redis", version);
}

std::string infoField(const Reply& info, std::string_view name) {
    const std::string lines = "\n" + info.text;
    const std::string label = fmt::format("\n{}:", name);
    const std::size_t found = lines.find(label);
    if (found == std::string::npos) {
        return {};
    }
    const std::size_t start = found + label.size();
    return lines.substr(start, lines.find('\r', start) - start);
}

} // namespace cachestorm
