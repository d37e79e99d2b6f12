#include "ui/timeline/tracks/tracks.h"

#include <algorithm>

namespace cachestorm {
namespace {

bool hasSomethingToSay(TrackKind kind, const VariantColumn& column) {
    const Settings& settings = column.settings();
    switch (kind) {
    case TrackKind::Lock:
        return column.usesLock();
    case TrackKind::Watchdog:
        return column.usesLock() && !column.hasLocalLock();
    case TrackKind::Stale:
        return column.servesExpired() || settings.traffic.writes > 0 ||
               column.has(EventKind::Write) || !column.analysis->staleTrack().writes.empty();
    case TrackKind::Breaker:
        return (settings.breaker.enabled && column.observes(Metric::BreakerRefused)) ||
               !column.analysis->breakerTracks().empty();
    case TrackKind::Servers:
        return settings.redis.topology != Topology::Single || settings.usesLockServers() ||
               column.serverInfo.servers.size() > 1 || column.has(EventKind::KillRedis);
    case TrackKind::Requests:
    case TrackKind::Latency:
        return column.observes(Metric::Requests);
    case TrackKind::Database:
        break;
    }
    return true;
}

} // namespace

bool TrackContext::any(const std::function<bool(const VariantColumn&)>& test) const {
    return std::ranges::any_of(columns, test);
}

bool TrackContext::counted(Counter counter) const {
    return any(
        [counter](const VariantColumn& column) { return column.history().sum(counter) > 0; });
}

std::unique_ptr<Track> makeTrack(TrackKind kind, const TrackContext& context) {
    switch (kind) {
    case TrackKind::Requests:
        return makeRequestsTrack(context);
    case TrackKind::Database:
        return makeDatabaseTrack(context);
    case TrackKind::Latency:
        return makeLatencyTrack(context);
    case TrackKind::Lock:
        return makeLockTrack(context);
    case TrackKind::Watchdog:
        return makeWatchdogTrack(context);
    case TrackKind::Stale:
        return makeStaleTrack(context);
    case TrackKind::Breaker:
        return makeBreakerTrack(context);
    case TrackKind::Servers:
        break;
    }
    return makeServersTrack(context);
}

std::vector<TrackKind> tracksFor(const TrackContext& context) {
    std::vector<TrackKind> kinds;
    for (const TrackKind kind : allOf<TrackKind>) {
        if (context.any(
                [kind](const VariantColumn& column) { return hasSomethingToSay(kind, column); })) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

QString describeRange(TimeRange during) {
    return during.to == never
               ? Caption::tr("From %1 on").arg(Caption::moment(during.from))
               : Caption::tr("From %1, for %2")
                     .arg(Caption::moment(during.from), Caption::duration(during.length()));
}

QStringList describeMark(Time at, std::size_t count) {
    QStringList lines{Caption::tr("At %1").arg(Caption::moment(at))};
    if (count > 1) {
        lines << Caption::tr("The first of %1 here. Zoom in to see each one.")
                     .arg(Caption::count(count));
    }
    return lines;
}

} // namespace cachestorm
