#pragma once

#include "core/scenario/settings.h"
#include "core/servers/heartbeat.h"
#include "core/servers/own/redis_visit.h"

namespace cachestorm {

/// A Redis of the user's own, as all the runs of one provider share it.
struct RedisHost {
    RedisHost(RedisAddress at, std::shared_ptr<CommandCap> under)
        : address(std::move(at)), cap(std::move(under)) {}

    RedisAddress address;
    std::shared_ptr<CommandCap> cap;
    /// For the warm-ups of the runs that are under way.
    std::atomic<std::int64_t> bytesPromised = 0;
};

/// One run's stay on the user's Redis. All its keys start with its prefix, and go when this is
/// destroyed, with those of any run whose heartbeat has lapsed.
class RedisGuest {
public:
    /// A run is taken to have crashed this long after its last heartbeat.
    static constexpr std::chrono::seconds heartbeatLease{60};

    /// Throws Error, also if the user may not do what the run and its clean-up need.
    RedisGuest(RedisHost& host, std::shared_ptr<CommandCap> cap, const Settings& settings);
    ~RedisGuest();

    [[nodiscard]] const std::string& prefix() const { return m_prefix; }
    [[nodiscard]] const std::string& version() const { return m_version; }
    [[nodiscard]] const std::vector<Fleet::Member>& members() const { return m_members; }
    [[nodiscard]] Fleet::Options fleetOptions() const;
    void checkRoomFor(std::int64_t keys, std::int64_t bytesEach);
    [[nodiscard]] std::optional<Error> trouble() const;

private:
    void checkPermissions(RedisVisit& visit, const Settings& settings) const;
    void removeLeftovers(RedisVisit& visit, bool ownToo) const;

    RedisHost& m_host;
    std::shared_ptr<CommandCap> m_cap;
    std::string m_prefix;
    RedisAddress m_address;
    std::string m_version;
    std::vector<Fleet::Member> m_members;
    std::int64_t m_bytesPromised = 0;
    std::optional<Heartbeat> m_heartbeat;
};

} // namespace cachestorm
