#include "core/analysis/audits/load_audit.h"

#include "core/analysis/audits/faults.h"

namespace cachestorm {
namespace {

/// A quiet key is forgotten after once or twice this long, which keeps a million keys cheap.
constexpr Duration quietKeyMemory = std::chrono::seconds(5);
constexpr std::size_t requestsNamed = 5;

Excess excessWithoutLock(QueryReason reason) {
    if (reason == QueryReason::RedisError) {
        return Excess::RedisError;
    }
    return reason == QueryReason::LockWaitEnded ? Excess::LockWaitEnded : Excess::WithoutLock;
}

} // namespace

LoadAudit::Key& LoadAudit::stateOf(KeyId id, Time at) {
    if (at >= m_nextSweep) {
        m_nextSweep = at + quietKeyMemory;
        std::erase_if(m_keys, [&](const auto& entry) {
            return entry.second.inFlight == 0 && at - entry.second.touched > quietKeyMemory;
        });
    }
    Key& key = m_keys[id];
    key.touched = at;
    return key;
}

void LoadAudit::take(const QueryEvent& event) {
    m_totals.queries[raw(event.reason)] += event.kind == QueryEventKind::Sent ? 1 : 0;
    if (event.kind != QueryEventKind::Sent) {
        m_totals.longestLoad = std::max(m_totals.longestLoad, event.at - event.wanted);
    }
    if (!m_history.header().hasCache || event.reason == QueryReason::Refresh) {
        return;
    }
    Key& key = stateOf(event.key, event.at);
    if (event.kind == QueryEventKind::Sent) {
        send(key, event);
    } else {
        finish(key, event);
    }
    for (auto& [excess, group] : m_excesses) {
        if (Reload& first = group.first; first.key == event.key && first.during.from == key.began) {
            first.during.to = event.at;

            first.failed |= event.kind == QueryEventKind::Failed;
            first.succeeded |=
                event.kind == QueryEventKind::Found || event.kind == QueryEventKind::NoRow;
        }
    }
}

void LoadAudit::send(Key& key, const QueryEvent& event) {
    const bool holds = m_locks.believes(m_history.header().lockOf(event.key), event.request);
    const std::optional<Excess> excess = excessOf(key, event, holds);
    if (holds) {
        key.holdersQuery = event.number;
    }
    if (!excess && key.inFlight == 0) {
        key.began = event.at;
        key.request = event.request;
        key.queries = key.counted = 0;
        key.excesses = 0;
        key.answeredInTime = false;
        key.causes.reset();
        key.bypass.reset();
        if (event.reason == QueryReason::Miss && !hasNoRow(key, event.key) &&
            !std::exchange(key.missing, true)) {
            m_misses.noteMiss(event.wanted);
        }
    }
    if (event.reason == QueryReason::RedisError) {
        m_misses.noteBypass(event);
    }
    if ((!holds && event.reason != QueryReason::EarlyReload) ||
        event.reason == QueryReason::RedisError) {
        key.bypass = excessWithoutLock(event.reason);
        key.bypassNode = event.node;
        key.bypassAsked = {event.wanted, event.at};
    }
    ++key.queries;
    ++key.inFlight;
    m_nextNumber = event.number + 1;
    if (excess) {
        noteExcess(key, event, *excess);
    }
}

void LoadAudit::noteExcess(Key& key, const QueryEvent& event, Excess excess) {
    RootCause root;
    bool seen = (key.excesses & (1U << raw(excess))) != 0;
    if (excess == Excess::LockWaitEnded) {
        root = m_waits.trace(event.key, event.node, {event.wanted, event.at});
        // Waiters that give up after the holder has gone waited for the same thing as the others.
        if (seen && (root.cause == Cause::LockContended || root.cause == Cause::ShortWait)) {
            root.cause = *std::ranges::find_if(allOf<Cause>,
                                               [&](Cause cause) { return key.causes[raw(cause)]; });
        }
        seen = key.causes[raw(root.cause)];
        key.causes[raw(root.cause)] = true;
    }
    ExcessGroup& group = m_excesses[{excess, root.cause}];
    Reload& first = group.first;
    // The one query that was needed is counted together with the first redundant one.
    const std::uint64_t queries = key.excesses == 0 ? 2 : 1;
    if (!seen && group.reloads++ == 0) {
        first = {event.key, {key.began, event.at}, event.at, 0, {key.request}};
        group.root = excess == Excess::RedisError
                         ? causeOfRedisErrors(m_events, key.bypassNode, key.bypassAsked)
                         : root;
    }
    key.excesses |= 1U << raw(excess);
    group.queries += queries;
    if (first.key == event.key && first.during.from == key.began) {
        first.queries += queries;
        if (first.requests.size() < requestsNamed) {
            first.requests.push_back(event.request);
        }
    }
}

bool LoadAudit::hasNoRow(const Key& key, KeyId id) const {
    const std::int64_t rows = m_history.header().rows;
    return key.absent || (rows > 0 && std::cmp_greater(raw(id), rows));
}

void LoadAudit::finish(Key& key, const QueryEvent& event) {
    if (event.kind == QueryEventKind::NoRow && !std::exchange(key.absent, true)) {
        ++m_totals.newAbsentIds;
        m_totals.absentDuring = {std::min(m_totals.absentDuring.from, event.wanted), event.at};
    }
    const bool underLock = key.holdersQuery == event.number;
    if (underLock) {
        key.holdersQuery.reset();
    }
    if (event.number < key.firstFresh || key.inFlight == 0) {
        return;
    }
    if (event.kind != QueryEventKind::Failed) {
        key.loaded = event.at;
        key.loader = event.node;
        key.lockedLoader = underLock ? event.request : RequestId::None;
        // Lock events are read first, so an unlock in the very moment of the answer has been seen.
        const bool holds = m_locks.believes(m_history.header().lockOf(event.key), event.request);
        key.unlocked = holds ? never : event.at;
        if (underLock && holds) {
            m_awaitingUnlock[event.request] = event.key;
        }
    }
    key.answeredInTime = key.answeredInTime || event.at <= m_history.header().arrivalsEnd;
    if (--key.inFlight == 0) {
        // One that the end of the arrivals cut short would drag the averages down.
        if (key.answeredInTime) {
            m_totals.finishedReloads += key.counted == 0 ? 1 : 0;
            m_totals.finishedQueries += key.queries - std::exchange(key.counted, key.queries);
            m_totals.lastFinish = event.at;
        }
    }
}

bool LoadAudit::wasJustLoaded(const Key& key, const QueryEvent& event) const {
    if (key.loaded == never) {
        return false;
    }
    if (key.filled >= std::min(key.loaded, event.wanted)) {
        return key.filled >= event.wanted && key.expires > event.at;
    }
    return unlockedBeforeFill(key, event);
}

bool LoadAudit::unlockedBeforeFill(const Key& key, const QueryEvent& event) const {
    if (key.lockedLoader == RequestId::None ||
        (key.filled >= key.loaded && key.filled <= key.unlocked)) {
        return false;
    }
    // A fill that failed, or whose node died, will never come. The current bucket is still open.
    const TimeRange since{key.loaded - bucketLength, event.at - (event.at % bucketLength)};
    return key.unlocked != never && m_history.sum(Counter::RedisErrors, since) == 0 &&
           m_events.find(EventKind::Crash, key.loader, {key.loaded, event.at}) == nullptr;
}

std::optional<Excess> LoadAudit::excessOf(const Key& key, const QueryEvent& event,
                                          bool holds) const {
    if (event.reason == QueryReason::EarlyReload) {
        return {};
    }
    const bool concurrent = key.inFlight > 0;
    if (hasNoRow(key, event.key)) {
        const bool again = (key.absent && !key.marked) || concurrent;
        return again && event.reason != QueryReason::RedisError ? std::optional(Excess::AbsentId)
                                                                : std::nullopt;
    }
    if (!concurrent && !wasJustLoaded(key, event)) {
        return {};
    }
    if (!holds || event.reason == QueryReason::RedisError) {
        return excessWithoutLock(event.reason);
    }
    if (concurrent) {
        // If queries that bypassed the lock are in flight too, those are the redundant ones.
        if (!key.holdersQuery) {
            return key.bypass;
        }
        if (m_locks.reentered(m_history.header().lockOf(event.key), event.request)) {
            return Excess::ThreadReentered;
        }
        return m_history.header().lockQuorum == 0 ? Excess::LocalLock : Excess::LockLost;
    }
    const Time since = m_locks.believedSince(m_history.header().lockOf(event.key), event.request);
    // Where only fills are seen no queries are in flight together, but their holders still overlap.
    if (!m_history.header().observes(Metric::DbPeak) && key.lockedLoader != RequestId::None &&
        key.lockedLoader != event.request && key.loaded > since) {
        return Excess::LockLost;
    }
    if (event.wanted < since) {
        return Excess::NoDoubleCheck;
    }
    return unlockedBeforeFill(key, event) ? std::optional(Excess::FillAfterUnlock) : std::nullopt;
}

void LoadAudit::take(const LockEvent& event) {
    if (event.kind == LockEventKind::Unlocking) {
        if (const auto loaded = m_awaitingUnlock.extract(event.request)) {
            if (Key& key = stateOf(loaded.mapped(), event.at); key.lockedLoader == event.request) {
                key.unlocked = event.at;
            }
        }
    } else if (event.kind == LockEventKind::Abandoned || event.kind == LockEventKind::Crashed) {
        m_awaitingUnlock.erase(event.request);
    }
}

void LoadAudit::invalidate(Key& key) const {
    key.inFlight = 0;
    key.holdersQuery.reset();
    key.firstFresh = m_nextNumber;
    key.loaded = never;
    key.expires = {};
}

void LoadAudit::take(const DataEvent& event) {
    switch (event.kind) {
    case DataEventKind::Written:
    case DataEventKind::Incremented:
    case DataEventKind::InvalidatingFirst:
    case DataEventKind::AwaitingBinlog:
    case DataEventKind::WriterDied:
    case DataEventKind::WriterHung:
    case DataEventKind::ReplicaRead:
    case DataEventKind::Broadcast:
    case DataEventKind::BroadcastHeard:
        break;
    case DataEventKind::Invalidating:
        // On the wire, this is all that shows of deleting a key that is being loaded.
        if (m_history.header().realProgram && event.node != NodeId::None) {
            invalidate(stateOf(event.key, event.at));
        }
        break;
    case DataEventKind::Filled: {
        Key& key = stateOf(event.key, event.at);
        key.filled = event.at;
        key.missing = false;
        key.expires = event.expires;
        // A real program's marker may look like any other value.
        key.marked = event.version == 0 || key.absent;
        m_totals.nullMarkers += key.marked ? 1 : 0;
        if (!key.marked && event.expires != never && event.replaced == 0) {
            m_misses.noteExpiry(event.expires);
        }
        break;
    }
    case DataEventKind::FillRefused:
        stateOf(event.key, event.at).loaded = never;
        break;
    case DataEventKind::Invalidated:
    case DataEventKind::MarkedExpired:
    case DataEventKind::Removed:
        // The misses that it caused can be answered before its own reply, on other connections.
        if (Key& key = stateOf(event.key, event.at); key.inFlight == 0 || key.began < event.sent) {
            invalidate(key);
        }
        break;
    }
}

void LoadAudit::take(const FiredEvent& firedEvent) {
    if (firedEvent.event.kind == EventKind::Expire && firedEvent.event.all) {
        for (auto& [id, key] : m_keys) {
            invalidate(key);
        }
    }
}

} // namespace cachestorm
