#pragma once

#include "core/scenario/settings.h"
#include "core/servers/heartbeat.h"
#include "core/servers/own/own_redis_session.h"

namespace cachestorm {

/// Removes the keys of runs whose heartbeat has lapsed, and those with `endedPrefix`. Throws Error.
void removeLeftovers(OwnRedisSession& redis, const std::string& endedPrefix = {});

/// One run's stay on the user's Redis. All its keys start with its prefix, and go when this is
/// destroyed, with those of any run whose heartbeat has lapsed.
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
