#include "core/servers/own/demand.h"

#include "core/redis/replica_waits.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// No request or query is over sooner than a round trip.
constexpr Duration quickestRoundTrip = std::chrono::microseconds(50);
/// The writer, the warm-up and the heartbeat, and those that follow the primaries for them.
constexpr std::int64_t connectionsBesideNodes = 7;

/// How often a second something can be repeated that lasts as long as this setting says.
double mostRepeatsPerSecond(const Variant& variant, std::string_view setting, Spread atFirst) {
    const Spread shortest =
        std::ranges::min(valuesOf(variant, setting, atFirst), {}, &Spread::mean);
    return 1 / toSeconds(std::max(shortest.mean(), quickestRoundTrip));
}

} // namespace

Demand::Demand(const Variant& variant) {
    const Settings& settings = variant.settings;
    const Settings::Traffic& traffic = settings.traffic;
    const std::int64_t nodes = settings.app.nodes;
    const auto [fewestUsers, mostUsers] =
        std::ranges::minmax(valuesOf(variant, "traffic.users", traffic.users));
    rate = fewestUsers > 0 ? 0 : peakOf(variant, "traffic.rate", traffic.rate);
    users = mostUsers;
    for (const Event& event : variant.events) {
        inBursts += event.kind == EventKind::Burst ? event.count : 0;
    }
    requestsPerSecond = rate + (static_cast<double>(users) *
                                mostRepeatsPerSecond(variant, "traffic.think", traffic.think));

    // Each of a caller's tries may take a thread of its own.
    const std::int64_t tries = 1 + peakOf(variant, "traffic.retries", traffic.retries);
    const std::int64_t pools = nodes * peakOf(variant, "database.pool", settings.database.pool);
    queriesPerSecond =
        static_cast<double>(pools) *
        mostRepeatsPerSecond(variant, "database.query_time", settings.database.queryTime);

    // A request keeps its thread after its caller has given up, and a user then sends the next.
    const Duration shortestTimeout =
        std::ranges::min(valuesOf(variant, "traffic.timeout", traffic.timeout));
    const std::int64_t requests = (users * (1 + (settings.duration / shortestTimeout))) + inBursts +
                                  std::llround(std::ceil(rate * toSeconds(settings.duration)));
    const std::int64_t rebuilds = std::min(
        traffic.keys, nodes * peakOf(variant, "app.rebuild_threads", settings.app.rebuildThreads));
    jobs =
        std::min(requests * tries, nodes * peakOf(variant, "app.threads", settings.app.threads)) +
        rebuilds;

    const std::int64_t subscribers = settings.subscribes() ? nodes : 0;
    const std::int64_t forWait = settings.locksInRedis() && settings.lock.replicaAck
                                     ? std::min(jobs, nodes * std::int64_t{ReplicaWaits::poolSize})
                                     : 0;
    redisConnections = nodes + subscribers + forWait + connectionsBesideNodes;

    mostDatabaseReaders = 2 * pools;
    usualDatabaseReaders = std::min(pools, jobs);
    if (settings.usesLock() && settings.lock.onTimeout == OnLockTimeout::Degrade) {
        const std::int64_t ids = traffic.keys + (traffic.absent > 0 ? traffic.absentIds : 0);
        const std::int64_t holders = settings.locksInRedis() ? ids : ids * nodes;
        usualDatabaseReaders = std::min(usualDatabaseReaders, holders + rebuilds);
    }
}

} // namespace cachestorm
