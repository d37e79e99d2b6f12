#include "core/servers/own/footprint.h"

#include "core/servers/own/demand.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

// Each is a little more than Redis 7 uses. A key's size includes its name and its TTL.
constexpr std::int64_t bytesPerValue = 340;
constexpr std::int64_t bytesPerMarker = 200;
constexpr std::int64_t bytesPerLock = 300;
constexpr std::int64_t bytesPerConnection = 48 << 10;
constexpr std::int64_t bytesPerJob = 256;
constexpr std::int64_t bytesPerSubscription = 400;

/// Redis frees an expired key only when it comes across it.
constexpr Duration expiredKeysLinger = std::chrono::seconds(10);
/// Random arrivals can exceed their mean.
constexpr double chanceMargin = 1.1;
constexpr double chanceExtra = 50;

/// Counts how many different absent ids a variant can come to.
struct IdCounter {
    /// Among `perSecond` requests, in the time that a key of this life stays in Redis.
    [[nodiscard]] double within(Duration life, double perSecond) const {
        const double seconds =
            toSeconds(std::min(life, duration - expiredKeysLinger) + expiredKeysLinger);
        const double asked = (perSecond * seconds) + atOnce;
        return perSecond + atOnce > 0 ? std::min(ids, (asked * chanceMargin) + chanceExtra) : 0;
    }

    double ids;
    double atOnce;
    Duration duration;
};

void addVariant(Footprint& footprint, const Variant& variant, double primaries,
                std::int64_t maxCommands) {
    const Settings& settings = variant.settings;
    const Demand demand(variant);
    const auto jobs = static_cast<double>(demand.jobs);
    const auto inBursts = static_cast<double>(demand.inBursts);
    const double requests =
        maxCommands > 0 ? std::min(demand.requestsPerSecond, static_cast<double>(maxCommands))
                        : demand.requestsPerSecond;
    // Requests that queue for a thread or a connection are served after the last has arrived.
    const double queued =
        static_cast<double>(settings.app.nodes * peakOf(variant, "app.queue", settings.app.queue)) +
        jobs;

    const double bloomPasses =
        settings.cache.bloom > 0 ? std::min(1.0, 2 * settings.cache.bloom) : 1;
    const double absentShare =
        peakOf(variant, "traffic.absent", settings.traffic.absent) * bloomPasses;
    const auto absentIds = static_cast<double>(settings.traffic.absentIds);
    const IdCounter absent{absentIds, inBursts * absentShare, settings.duration};
    const IdCounter queried{absentIds, queued, settings.duration};
    const double absentAsked = absent.within(never, requests * absentShare);
    // A marker follows a query, so the pools limit them too.
    const auto absentMarkers = [&](Duration life) {
        return life == Duration::zero() ? 0
                                        : std::min(absent.within(life, requests * absentShare),
                                                   queried.within(life, demand.queriesPerSecond));
    };

    const auto rows = static_cast<double>(settings.traffic.keys);
    const Duration errorTtl = peakOf(variant, "cache.error_ttl", settings.cache.errorTtl);
    // Fences and tokens have no TTL. Only a row has a version to keep in a fence.
    const bool tokens = settings.cache.guard == Guard::Token;
    const int besideRow = (tokens ? 1 : 0) + (settings.cache.guard != Guard::None ? 1 : 0) +
                          (errorTtl > Duration::zero() ? 1 : 0);
    footprint.rowKeys.add(rows / primaries, bytesPerValue);
    footprint.rowKeys.add(besideRow * rows / primaries, bytesPerMarker);
    footprint.absentKeys.add(
        (absentMarkers(peakOf(variant, "cache.null_ttl", settings.cache.nullTtl)) +
         absentMarkers(errorTtl) + (tokens ? 2 * absentAsked : 0)) /
            primaries,
        bytesPerMarker);

    const double lockable = settings.lock.scope == LockScope::Global ? 1 : rows + absentAsked;
    if (settings.locksInRedis() && !settings.usesLockServers()) {
        const auto releases =
            valuesOf(variant, "lock.release_on_error", settings.lock.releaseOnError);
        const bool leaks = !settings.lock.handoff || std::ranges::count(releases, false) > 0;
        // A rebuild holds its lock while it waits for a thread.
        const auto waiting = static_cast<double>(
            settings.app.nodes * peakOf(variant, "app.rebuild_queue", settings.app.rebuildQueue));
        footprint.locks.add((leaks ? lockable : std::min(lockable, jobs + waiting)) / primaries,
                            bytesPerLock);
    }

    footprint.connections += demand.redisConnections;
    footprint.bufferBytes += demand.jobs * bytesPerJob;
    if (settings.subscribesForLock()) {
        const double channels = std::min(jobs, lockable * static_cast<double>(settings.app.nodes));
        footprint.bufferBytes += std::llround(channels) * bytesPerSubscription;
    }
}

} // namespace

void KeyFootprint::add(double keys, std::int64_t bytesEach) {
    const std::int64_t whole = std::llround(std::ceil(keys));
    count += whole;
    bytes += whole * bytesEach;
}

Footprint::Footprint(const std::vector<Variant>& variants, std::int64_t primaries,
                     std::int64_t maxCommands) {
    for (const Variant& variant : variants) {
        addVariant(*this, variant, static_cast<double>(primaries), maxCommands);
    }
}

std::int64_t Footprint::keys() const {
    return rowKeys.count + absentKeys.count + locks.count;
}

std::int64_t Footprint::connectionBytes() const {
    return connections * bytesPerConnection;
}

std::int64_t Footprint::bytes() const {
    return rowKeys.bytes + absentKeys.bytes + locks.bytes + connectionBytes() + bufferBytes +
           fixedBytes;
}

} // namespace cachestorm
