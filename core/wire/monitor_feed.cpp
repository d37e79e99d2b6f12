#include "core/wire/monitor_feed.h"

#include "core/redis/command.h"
#include "core/text/words.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace cachestorm {
namespace {

constexpr Duration monitorRetryDelay = std::chrono::milliseconds(10);

} // namespace

MonitorFeed::MonitorFeed(Loop& loop, RedisAddress redis, ProxyUser user, Recogniser& recogniser)
    : m_loop(loop), m_redis(std::move(redis)), m_user(std::move(user)), m_recogniser(recogniser),
      m_parser([this](const Executed& command) { takeCommand(command); }) {}

MonitorFeed::~MonitorFeed() {
    if (m_stream) {
        m_stream->close();
    }
}

void MonitorFeed::connect() {
    m_scanner = {};
    m_message.clear();
    m_stream = Stream::open(m_loop, m_redis.endpoints.front(), nullptr, weak_from_this());
    // In RESP3 a subscriber may send any command. MIGRATE would reach other hosts.
    for (const Command& command :
         {Command::of("HELLO", "3", "AUTH", m_redis.user.empty() ? "default" : m_redis.user,
                      m_redis.password),
          Command::of("ACL", "SETUSER", m_user.name, "reset", "on", ">" + m_user.password, "~*",
                      "&*", "+@all", "-@admin", "-migrate"),
          Command::of("CONFIG", "SET", "notify-keyspace-events", "Ex"),
          Command::of("PSUBSCRIBE", "__keyevent@*__:expired"), Command::of("MONITOR")}) {
        m_stream->write(command.wire());
    }
    m_pings.emplace_back().emplace_back([this] { m_ready = m_failure.empty(); });
    m_failure = {};
    ping();
}

void MonitorFeed::ping() {
    m_stream->write("PING\r\n");
}

void MonitorFeed::catchUp(Loop::Callback done) {
    if (!m_ready) {
        m_loop.defer(std::move(done));
        return;
    }
    // One PING serves all who ask in a turn.
    if (!std::exchange(m_lastPingUnsent, true)) {
        m_pings.emplace_back();
        m_loop.defer([feed = weak_from_this()] {
            if (const auto alive = feed.lock()) {
                alive->m_lastPingUnsent = false;
            }
        });
        ping();
    }
    m_pings.back().push_back(std::move(done));
}

void MonitorFeed::onBytes(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, m_scanner.scan(bytes));
        bytes.remove_prefix(part.size());
        if (m_scanner.atStart() && m_message.empty()) {
            takeMessage(part);
        } else if (m_message += part; m_scanner.atStart()) {
            takeMessage(std::exchange(m_message, {}));
        }
    }
    if (m_parser.holdsScript()) {
        catchUp([] {});
    }
}

void MonitorFeed::takeMessage(std::string_view message) {
    if (message.starts_with("+PONG") && !m_pings.empty()) {
        m_parser.flush();
        const std::vector<Loop::Callback> waiting = std::move(m_pings.front());
        m_pings.pop_front();
        m_lastPingUnsent = m_lastPingUnsent && !m_pings.empty();
        for (const Loop::Callback& done : waiting) {
            done();
        }
    } else if (message.starts_with('+')) {
        if (m_parser.take(trimmed(message)) == MonitorParser::Line::ScriptCall) {
            takeExpiries();
        }
    } else if (message.starts_with('-')) {
        m_failure = Message::verbatim(std::string(trimmed(message.substr(1))));
    } else if (const auto words = leadingStrings(message);
               words.size() == 4 && words[0] == "pmessage") {
        m_expiries.emplace_back(numberIn<int>(words[2].substr(words[2].find('@') + 1)), words[3]);
        if (!m_parser.holdsScript()) {
            takeExpiries();
        }
    }
}

void MonitorFeed::takeCommand(const Executed& command) {
    const auto port = numberIn<std::uint16_t>(
        std::string_view(command.client).substr(command.client.rfind(':') + 1));
    if (command.words[0] == "auth") {
        if (const auto assigned = m_newNodes.extract(port)) {
            m_nodes[port] = assigned.mapped();
        } else if (const auto known = m_connections.find(port);
                   known != m_connections.end() && known->second.expired()) {
            // Another client has been given the port of a closed connection.
            m_nodes.erase(port);
        }
    } else {
        const auto node = m_nodes.find(port);
        const auto now =
            std::chrono::floor<Duration>(std::chrono::system_clock::now().time_since_epoch());
        const Duration age = std::max(now - Duration(command.unixMicros), Duration{});
        m_recogniser.take(command, node == m_nodes.end() ? NodeId::None : node->second, age);
    }
    takeExpiries();
}

void MonitorFeed::takeExpiries() {
    for (const auto& [database, name] : m_expiries) {
        m_recogniser.expired(database, name);
    }
    m_expiries.clear();
}

void MonitorFeed::onBroken(const Message& why) {
    m_failure = m_failure.empty() ? why : m_failure;
    m_parser.flush();
    m_lastPingUnsent = false;
    if (std::exchange(m_ready, false)) {
        m_recogniser.wiped();
    }
    for (const auto& waiting : std::exchange(m_pings, {})) {
        for (const Loop::Callback& done : waiting) {
            done();
        }
    }
    m_loop.after(monitorRetryDelay, [feed = weak_from_this()] {
        if (const auto alive = feed.lock()) {
            alive->connect();
        }
    });
}

} // namespace cachestorm
