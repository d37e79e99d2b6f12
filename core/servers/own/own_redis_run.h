#pragma once

#include "core/scenario/settings.h"
#include "core/servers/heartbeat.h"
#include "core/servers/own/own_redis_session.h"

namespace cachestorm {

/// Removes the keys of runs whose heartbeat has lapsed, and those with `endedPrefix`. Throws Error.
void removeLeftovers(OwnRedisSession& redis, const std::string& endedPrefix = {});

/// One run's keys on the user's Redis. They all start with its prefix. The destructor removes them,
/// and also those of any run whose heartbeat has expired.
class OwnRedisRun {
public:
    /// A run is taken to have crashed this long after its last heartbeat.
    static constexpr std::chrono::seconds heartbeatLease{60};

    /// Throws Error, also if the user may not do what the run and its clean-up need.
    OwnRedisRun(const RedisAddress& address, std::shared_ptr<CommandCap> cap,
                const Settings& settings);
    ~OwnRedisRun();

    [[nodiscard]] const std::string& prefix() const { return m_prefix; }
    [[nodiscard]] const std::string& version() const { return m_version; }
    [[nodiscard]] const std::vector<ClientFactory::Member>& members() const { return m_members; }
    [[nodiscard]] ClientFactory::Options clientOptions() const;
    [[nodiscard]] std::optional<Error> trouble() const;

private:
    void checkPermissions(OwnRedisSession& redis) const;

    std::shared_ptr<CommandCap> m_cap;
    std::string m_prefix;
    RedisAddress m_address;
    std::string m_version;
    std::vector<ClientFactory::Member> m_members;
    std::optional<Heartbeat> m_heartbeat;
};

} // namespace cachestorm
