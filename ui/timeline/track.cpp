#include "ui/timeline/tracks/tracks.h"

#include <algorithm>

namespace cachestorm {
namespace {

bool hasSomethingToSay(TrackKind kind, const VariantColumn& column) {
    const Settings& settings = column.settings();
    switch (kind) {
    case TrackKind::Lock:
        return settings.usesLock();
    case TrackKind::Watchdog:
        return settings.locksInRedis();
    case TrackKind::Stale:
        return settings.strategy == StrategyKind::Logical || settings.traffic.writes > 0 ||
               column.has(Action::Write) || !column.analysis->staleTrack().writes.empty();
    case TrackKind::Breaker:
        return settings.breaker.enabled || !column.analysis->breakerTracks().empty();
    case TrackKind::Servers:
        return settings.redis.topology != Topology::Single ||
               settings.lock.kind == LockKind::Redlock || column.backing.servers.size() > 1 ||
               column.has(Action::KillRedis);
    default:
        return true;
    }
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
    static constexpr std::array makers{makeRequestsTrack, makeDatabaseTrack, makeLatencyTrack,
                                       makeLockTrack,     makeWatchdogTrack, makeStaleTrack,
                                       makeBreakerTrack,  makeServersTrack};
    return makers.at(raw(kind))(context);
}

std::vector<TrackKind> tracksFor(const TrackContext& context) {
    std::vector<TrackKind> kinds;
    for (int i = 0; i <= raw(TrackKind::Servers); ++i) {
        const auto kind = static_cast<TrackKind>(i);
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
