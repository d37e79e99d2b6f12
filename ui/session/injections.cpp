#include "ui/session/injections.h"

#include <algorithm>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// Long enough for the lease to run out, and for the next holder to come and be seen.
Duration pastTheLease(const Settings& settings) {
    return settings.lock.lease + settings.lock.retry.high +
           std::max<Duration>(settings.database.queryTime.mean(), 1s);
}

/// Long enough for the hot key to need a load, unless that would take a very long time.
Duration pastTheNextLoad(const Settings& settings) {
    return std::min<Duration>(settings.cache.ttl + settings.cache.jitter, 30s) +
           settings.database.queryTime.mean() + 1s;
}

Duration slowedQueryTime(const Settings& settings) {
    return std::clamp<Duration>(3 * settings.database.queryTime.mean(), 500ms, 10min);
}

std::optional<Duration> lengthToShow(const Event& event, const Settings& settings) {
    if (event.kind != EventKind::Set && !lasts(event)) {
        return std::nullopt;
    }
    switch (event.kind) {
    case EventKind::Pause:
    case EventKind::Crash:
    case EventKind::Partition:
        return pastTheLease(settings);
    case EventKind::Hang:
        return std::max<Duration>(pastTheLease(settings), settings.lock.wait + 500ms);
    case EventKind::Set:
    case EventKind::FailDb:
    case EventKind::Skew:
    case EventKind::Drop:
        return pastTheNextLoad(settings);
    case EventKind::KillRedis:
        // A primary that came back sooner would forestall the failover.
        return settings.redis.topology == Topology::Single ? 2s : 8s;
    case EventKind::CutReplica:
        return pastTheNextLoad(settings) + 5s;
    case EventKind::Burst:
    case EventKind::Expire:
    case EventKind::Write:
    case EventKind::Evict:
        break;
    }
    return std::nullopt;
}

} // namespace

std::vector<ManualEvent> ManualEvent::all() {
    return {
        {tr("Expire the hot key"),
         tr("Expire"),
         "E",
         tr("The hot key's time runs out now."),
         {.kind = EventKind::Expire}},
        {tr("Write the hot row"),
         tr("Write"),
         "W",
         tr("The hot row gets a new version in the database."),
         {.kind = EventKind::Write}},
        {tr("Slow the database"),
         tr("Slow DB"),
         "D",
         tr("For a while, queries take at least three times as long."),
         {.kind = EventKind::Set, .key = "database.query_time"}},
        {tr("Pause the lock's holder"),
         tr("Pause holder"),
         "P",
         tr("Its node stops for longer than the lease, watchdog and all, as in a long GC."),
         {.kind = EventKind::Pause}},
        {tr("Crash the lock's holder"),
         tr("Crash holder"),
         "K",
         tr("Its node dies without unlocking, and restarts later."),
         {.kind = EventKind::Crash}},
        {tr("Send a burst of requests"),
         {},
         "B",
         tr("Many requests arrive at once."),
         {.kind = EventKind::Burst}},
        {tr("Expire every key"),
         {},
         "A",
         tr("The time of all keys runs out at once."),
         {.kind = EventKind::Expire, .all = true}},
        {tr("Hang the holder's thread"),
         {},
         "H",
         tr("One request gets stuck, while its watchdog goes on renewing."),
         {.kind = EventKind::Hang}},
        {tr("Cut the holder off from Redis"),
         {},
         "O",
         tr("Its node's traffic with Redis is held up for longer than the lease."),
         {.kind = EventKind::Partition}},
        {tr("Lose a reply from Redis"),
         {},
         "Y",
         tr("Redis executes the next command of the holder's node, and the reply never comes."),
         {.kind = EventKind::Drop, .dropped = Dropped::Reply}},
        {tr("Lose pub/sub messages"),
         {},
         "U",
         tr("For a while, no node hears of an unlock or of a write."),
         {.kind = EventKind::Drop, .dropped = Dropped::Notification}},
        {tr("Put a node's clock ahead"),
         {},
         "S",
         tr("One node takes fresh values for logically expired ones."),
         {.kind = EventKind::Skew}},
        {tr("Evict the hot value"),
         {},
         "V",
         tr("The cached value vanishes from Redis."),
         {.kind = EventKind::Evict, .what = Evicted::Value}},
        {tr("Evict the lock"),
         {},
         "L",
         tr("The lock vanishes from Redis while its holder works."),
         {.kind = EventKind::Evict, .what = Evicted::Lock}},
        {tr("Fail the database"),
         {},
         "X",
         tr("For a while, queries take their time and then fail."),
         {.kind = EventKind::FailDb}},
        {tr("Kill Redis"),
         {},
         "R",
         tr("The private server that has the lock is killed, and restarts empty."),
         {.kind = EventKind::KillRedis}},
        {tr("Cut the replicas off"),
         {},
         "C",
         tr("Replicas stop receiving from their primary."),
         {.kind = EventKind::CutReplica}},
    };
}

Event ManualEvent::sizedFor(const std::vector<Settings>& variants) const {
    Event sized = event;
    Duration queryTime{};
    Duration ttl{};
    double rate = 0;
    for (const Settings& settings : variants) {
        sized.length = std::max(sized.length, lengthToShow(event, settings));
        queryTime = std::max(queryTime, slowedQueryTime(settings));
        ttl = std::max(ttl, settings.cache.ttl + settings.cache.jitter);
        rate = std::max(rate, settings.traffic.rate);
    }
    if (event.kind == EventKind::Set) {
        sized.to = Spread::fixed(queryTime);
    } else if (event.kind == EventKind::Skew) {
        sized.to = ttl;
    } else if (event.kind == EventKind::Burst) {
        sized.count = static_cast<std::int64_t>(std::clamp(rate, 1000.0, 20'000.0));
    }
    return sized;
}

std::vector<Settings> latestSettings(const Run& run, std::optional<std::size_t> variant) {
    std::vector<Settings> settings;
    for (std::size_t i = 0; i < run.variants().size(); ++i) {
        if (variant.value_or(i) == i) {
            settings.push_back(run.variants()[i].settingsAt(run.end()));
        }
    }
    return settings;
}

} // namespace cachestorm
