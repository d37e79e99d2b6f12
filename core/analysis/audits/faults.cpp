#include "core/analysis/audits/faults.h"

#include <algorithm>
#include <array>

namespace cachestorm {

RootCause blameFault(Cause cause, const EventSpan& fault) {
    return {.cause = cause,
            .request = fault.firedEvent.request,
            .node = fault.firedEvent.node,
            .since = fault.during.from,
            .lasted = fault.firedEvent.event.length.value_or(never)};
}

RootCause causeOfRedisErrors(const EventLog& events, NodeId node, TimeRange range) {
    if (const EventSpan* partition = events.find(EventKind::Partition, node, range)) {
        return blameFault(Cause::NodePartitioned, *partition);
    }
    if (const auto sent = events.lostReply(node, range)) {
        return {.cause = Cause::ReplyLost, .node = node, .since = *sent};
    }
    // A client takes a while to find a server that is back.
    const TimeRange lately{range.from - std::chrono::seconds(1), range.to};
    if (const EventSpan* kill = events.find(EventKind::KillRedis, lately)) {
        return blameFault(Cause::RedisUnavailable, *kill);
    }
    if (const auto death = events.primaryDeath({Time{}, range.to})) {
        return {.cause = Cause::RedisUnavailable, .since = *death, .lasted = never};
    }
    return {.cause = Cause::SlowRedis, .node = node, .since = range.from};
}

Cause causeOfBusyThreads(const History& history, TimeRange range) {
    const std::uint32_t waiting = history.peak(Gauge::Waiting, range);
    const std::uint32_t loading =
        history.peak(Gauge::AwaitingConnection, range) + history.peak(Gauge::DbInFlight, range);
    if (2 * std::max(waiting, loading) < history.peak(Gauge::Threads, range)) {
        return Cause::ThreadsBusy;
    }
    return waiting >= loading ? Cause::ThreadsWaiting : Cause::ThreadsLoading;
}

RootCause underThrashing(RootCause root, const History& history, const EventLog& events,
                         TimeRange range) {
    using enum Cause;
    constexpr std::array ofSlowLoads{QueryTimedOut,  PoolExhausted, SlowLoad,     ThreadsLoading,
                                     ThreadsWaiting, ShortWait,     LockContended};
    const bool slow =
        std::ranges::count(ofSlowLoads, root.cause) > 0 ||
        (root.cause == LoadFailing && events.find(EventKind::FailDb, range) == nullptr);
    if (slow && history.level(Gauge::DbThrashing, range.from + (range.length() / 2)) > 0) {
        return {.cause = DatabaseThrashing,
                .key = root.key,
                .since = range.from,
                .atLock = root.atLock};
    }
    return root;
}

} // namespace cachestorm
