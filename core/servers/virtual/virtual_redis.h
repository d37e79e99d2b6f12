#pragma once

#include "core/servers/private/redis_server.h"
#include "core/servers/virtual/blocking_connection.h"
#include "core/servers/virtual/shared_clock.h"

#include <set>

namespace cachestorm {

/// A private redis-server whose time the engine sets. It keeps its two connections between runs.
class VirtualRedis {
public:
    /// Blocks until it answers. Throws Error.
    VirtualRedis(const RedisSite& site, const std::filesystem::path& clockLibrary,
                 const std::stop_token& stop);

    [[nodiscard]] const std::string& version() const { return m_version; }
    [[nodiscard]] Endpoint endpoint() const { return m_server.endpoint(); }
    [[nodiscard]] int processId() { return m_server.process().id(); }
    /// Tries whether its time and its expiries obey `setTime`. Throws Error if it breaks down.
    [[nodiscard]] bool followsClock();

    void setTime(Time time) { m_clock.set(time); }
    [[nodiscard]] BlockingConnection& commands() { return *m_commands; }
    [[nodiscard]] BlockingConnection& subscriptions() { return *m_subscriptions; }
    void loadScripts(const std::vector<const Script*>& scripts);
    void removeKeys();

    /// Cheap while there is none.
    [[nodiscard]] std::optional<Error> trouble();

private:
    [[nodiscard]] bool followsClockFrom(Time start);

    SharedClock m_clock;
    RedisServer m_server;
    std::string m_version;
    std::optional<BlockingConnection> m_commands;
    std::optional<BlockingConnection> m_subscriptions;
    std::set<std::string> m_loadedScripts;
};

} // namespace cachestorm
