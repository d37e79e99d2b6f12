#include "core/servers/virtual/virtual_redis.h"

#include "core/servers/provider.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

// The allocator's thread would sleep until a time of the virtual clock, and so not at all.
constexpr const char* virtualConfiguration = R"(unixsocket {}
databases 1
jemalloc-bg-thread no
notify-keyspace-events ""
)";

} // namespace

VirtualRedis::VirtualRedis(const RedisSite& site, const std::filesystem::path& clockLibrary,
                           const std::stop_token& stop)
    : m_clock(site.sandbox, clockLibrary),
      m_server(site, RedisServer::Kind::Data, 0, m_clock.variables()) {
    const std::string socketName = m_server.port() + ".socket";
    m_server.start(fmt::format(fmt::runtime(virtualConfiguration), socketName));
    m_server.awaitReady(stop);
    m_version = m_server.session().version();
    m_commands.emplace(site.sandbox.folder() / socketName, site.password);
    m_subscriptions.emplace(site.sandbox.folder() / socketName, site.password);
}

bool VirtualRedis::followsClock() {
    // Some servers ask for the time only now and then, and so pass a single try by luck. Each try
    // also sets the clock back, as each run does.
    bool follows = true;
    for (int hour = 20; hour > 0 && follows; --hour) {
        follows = followsClockFrom(std::chrono::hours(hour));
    }
    if (const std::optional<Error> error = trouble()) {
        throw Error(*error);
    }
    return follows;
}

bool VirtualRedis::followsClockFrom(Time start) {
    using std::chrono::milliseconds;
    const auto askAt = [&](std::int64_t elapsed, const Command& command) {
        setTime(start + milliseconds(elapsed));
        return commands().call(command).describe();
    };
    const auto second = (virtualStartUnixMs / 1000) + (start / std::chrono::seconds(1));
    const char* renewal = "return redis.call('PEXPIRE', KEYS[1], 10)";
    return askAt(0, Command::of("TIME")) == fmt::format("[{}, 0]", second) &&
           askAt(0, Command::of("SET", "trial", "1", "PX", "3600000")) == "OK" &&
           askAt(3'599'999, Command::of("PTTL", "trial")) == "1" &&
           askAt(3'599'999, Command::of("EVAL", renewal, "1", "trial")) == "1" &&
           askAt(3'600'008, Command::of("EXISTS", "trial")) == "1" &&
           askAt(3'600'010, Command::of("EXISTS", "trial")) == "0";
}

void VirtualRedis::loadScripts(const std::vector<const Script*>& scripts) {
    for (const Script* script : scripts) {
        if (m_loadedScripts.insert(script->sha).second) {
            commands().call(Command::of("SCRIPT", "LOAD", script->source));
        }
    }
}

void VirtualRedis::removeKeys() {
    // With SYNC it would also hand its memory back to the system, which takes longer than a short
    // run.
    commands().call(Command::of("FLUSHDB", "ASYNC"));
}

std::optional<Error> VirtualRedis::trouble() {
    if (!m_commands->broken() && !m_subscriptions->broken()) {
        return std::nullopt;
    }
    return m_server.process().trouble().value_or(
        serverError(Message::tr("The private Redis stopped answering. Run again to get a new one; "
                                "if memory ran out, use fewer keys.")));
}

} // namespace cachestorm
