#pragma once

#include "core/database/database.h"
#include "core/history/run_info.h"
#include "core/redis/client_factory.h"
#include "core/scenario/scenario.h"
#include "core/text/clock_kind.h"

#include <stop_token>

namespace cachestorm {

/// Where storms run. It never comes from a scenario, and is never saved with its passwords.
struct ServerOptions {
    std::string redisUrl;    ///< Empty: private servers.
    std::string databaseUrl; ///< Empty: SQLite or a private MariaDB.
    std::string caFile;
    std::string redisProgram; ///< Empty: the installed one.
    std::int64_t maxCommands = 50'000;
};

/// Time zero of every run on the virtual clock. It is fixed, as cached values hold times.
inline constexpr std::int64_t virtualStartUnixMs = 1'700'000'000'000;

/// The clock that a run gets.
struct ChosenClock {
    ClockKind kind = ClockKind::Real;
    std::optional<Message> fallback; ///< Says why it is real, where the default was virtual.
};

class Reservation;

using Progress = std::function<void(const Message&)>;

/// The servers that one variant has for one run, empty of this run's keys at first. Destroying it
/// removes what the run left. Its methods are for the variant's thread and return promptly.
class Deployment {
public:
    virtual ~Deployment() = default;

    [[nodiscard]] virtual const ServerInfo& serverInfo() const = 0;
    /// Starts every key and lies inside every channel; has no braces; empty on private servers.
    [[nodiscard]] virtual const std::string& prefix() const = 0;
    /// With the address, servers and cap filled in. Its ServerIds are those of serverInfo().
    [[nodiscard]] virtual ClientFactory::Options cache() const = 0;
    /// Redlock's five servers, which follow the cache's in serverInfo(). Empty for other locks.
    [[nodiscard]] virtual std::vector<ClientFactory::Options> lockServers() const = 0;
    /// Takes the options of `cache` or of one of `lockServers`.
    virtual std::unique_ptr<ClientSource> connect(Loop& loop, ClientFactory::Options options) = 0;
    /// May block: it fills the table and opens connections. Throws Error.
    virtual std::unique_ptr<Database> openDatabase(Loop& loop, const Settings& settings) = 0;

    /// The server is dead on return.
    virtual void kill(ServerId server) = 0;
    /// Starts it again, empty, without waiting for it.
    virtual void restart(ServerId server) = 0;
    /// In effect on return, until healReplicas or a promotion.
    virtual void cutReplicas() = 0;
    virtual void healReplicas() = 0;

    /// Why the run cannot go on: a server died or froze unasked, the cap was reached, or the user's
    /// server is short of memory or connections. Cheap.
    [[nodiscard]] virtual std::optional<Error> trouble() = 0;
};

/// Hands out servers, and keeps the private ones between runs. Safe from any thread; it outlives
/// its deployments.
class ServerProvider {
public:
    /// Throws Error for a malformed address. Starts and contacts nothing.
    explicit ServerProvider(ServerOptions options = {});
    ~ServerProvider();

    [[nodiscard]] const ServerOptions& options() const;
    /// Throws Error (bad input) for what these servers must not or cannot do, as a kill on the
    /// user's own.
    void checkAllowed(const Variant& variant) const;
    void checkAllowed(const Event& event) const;
    /// The rate, connections and keys that the user must agree to, for a host that is not loopback.
    [[nodiscard]] std::optional<Message> loadToConfirm(const std::vector<Variant>& variants) const;
    /// Connects to the user's servers and names their versions. Throws Error within 5 s.
    [[nodiscard]] Message testConnection() const;

    /// Why the variant cannot run here on the virtual clock. The first call may block, to try a
    /// server. Throws Error if none starts.
    [[nodiscard]] std::optional<Message> virtualClockObstacle(const Variant& variant,
                                                              const std::stop_token& stop = {});
    /// The one clock for the variants of a scenario: what `clock` says, or else `byDefault` if that
    /// is possible. Blocks likewise. Throws Error if the clock that they ask for is impossible.
    [[nodiscard]] ChosenClock chooseClock(const std::vector<Variant>& variants, ClockKind byDefault,
                                          const std::stop_token& stop = {});
    /// For a loop on the virtual clock. Blocks until the servers are ready. Throws Error.
    std::unique_ptr<Deployment> deployOnVirtualClock(const Variant& variant,
                                                     const std::stop_token& stop);

    /// The memory reservation that the variants of one run share. It contacts no server; the first
    /// `deploy` reserves the memory.
    [[nodiscard]] std::shared_ptr<Reservation> reserve(std::vector<Variant> variants);
    /// Blocks until the servers are ready. Throws Error, also when stopped.
    /// `position` is the variant's place in its scenario. Without a reservation it runs alone.
    std::unique_ptr<Deployment> deploy(const Variant& variant, const Progress& progress,
                                       const std::stop_token& stop, std::size_t position = 0,
                                       std::shared_ptr<Reservation> reservation = {});

    /// A user without @dangerous and @admin on the private Redis that the variant at `position`
    /// uses or last used. Blocks to start one if there is none. Throws Error.
    [[nodiscard]] RedisAddress consoleAddress(std::size_t position);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
