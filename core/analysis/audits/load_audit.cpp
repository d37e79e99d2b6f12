#include "core/analysis/audits/load_audit.h"

namespace cachestorm {
namespace {

/// A quiet key is forgotten after once or twice this long, which keeps a million keys cheap.
constexpr Duration quietKeyMemory = std::chrono::seconds(5);
constexpr std::size_t requestsNamed = 5;

} // namespace

LoadAudit::Key& LoadAudit::stateOf(KeyId id, Time at) {
    const Settings& settings = m_faults.settingsAt({});
    const bool reloadsEarly = settings.strategy == StrategyKind::XFetch;
    if (at >= m_nextSweep) {
        m_nextSweep = at + quietKeyMemory;
        std::erase_if(m_keys, [&](const auto& entry) {
            const Key& key = entry.second;
            return key.inFlight == 0 && at - key.touched > quietKeyMemory &&
                   !(reloadsEarly && key.expires > at);
        });
    }
    const auto [entry, isNew] = m_keys.try_emplace(id);
    if (isNew && settings.cache.start == CacheStart::Warm && m_flushed == never &&
        raw(id) <= static_cast<std::uint64_t>(settings.traffic.keys)) {
        entry->second.expires = settings.cache.ttl + settings.cache.jitter;
    }
    entry->second.touched = at;
    return entry->second;
}

void LoadAudit::take(const QueryEvent& event) {
    const StrategyKind strategy = m_faults.settingsAt({}).strategy;
    if (strategy == StrategyKind::Counter ||
        (strategy == StrategyKind::Refresh && event.request == RequestId::None)) {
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
    const bool global = m_faults.settingsAt({}).lock.scope == LockScope::Global;
    const bool holds = m_locks.believes(global ? KeyId::Global : event.key, event.request);
    const std::optional<Excess> excess = excessOf(key, event, holds);
    if (holds) {
        key.holdersQuery = event.number;
    }
    if (!excess && key.inFlight == 0) {
        key.began = event.at;
        key.request = event.request;
        key.queries = key.counted = 0;
        key.excesses = 0;
    }
    ++key.queries;
    m_nextNumber = event.number + 1;
    if (key.inFlight++ == 0 && ++m_keysInFlight > m_totals.peakKeys) {
        m_totals.peakKeys = m_keysInFlight;
        m_totals.peakKeysAt = event.at;
    }
    if (!excess) {
        return;
    }
    auto& [first, reloads] = m_excesses[*excess];
    if ((key.excesses & (1U << raw(*excess))) == 0 && reloads++ == 0) {
        first = {event.key, {key.began, event.at}, event.at, 1, {key.request}};
    }
    key.excesses |= 1U << raw(*excess);
    if (first.key == event.key && first.during.from == key.began &&
        first.queries++ < requestsNamed) {
        first.requests.push_back(event.request);
    }
}

void LoadAudit::finish(Key& key, const QueryEvent& event) {
    if (event.kind == QueryEventKind::NoRow && !std::exchange(key.absent, true)) {
        ++m_totals.newAbsentIds;
        m_totals.absentDuring = {std::min(m_totals.absentDuring.from, event.wanted), event.at};
    }
    if (key.holdersQuery == event.number) {
        key.holdersQuery.reset();
    }
    if (event.number < key.firstFresh || key.inFlight == 0) {
        return;
    }
    if (event.kind != QueryEventKind::Failed) {
        key.loaded = event.at;
        key.loader = event.node;
    }
    if (--key.inFlight == 0) {
        --m_keysInFlight;
        // One that the end of the arrivals cut short would drag the averages down.
        const Settings& settings = m_faults.settingsAt({});
        if (key.began + settings.database.queryTime.high <= settings.duration) {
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
    // The fill is still to come. Unless it follows the unlock, its holder has met some other
    // trouble.
    const Settings& settings = m_faults.settingsAt(event.at);
    return !settings.lock.coversFill && event.at - key.loaded < settings.cache.ttl &&
           m_faults.find(Action::Crash, key.loader, {key.loaded, event.at}) == nullptr;
}

std::optional<Excess> LoadAudit::excessOf(const Key& key, const QueryEvent& event,
                                          bool holds) const {
    const Settings& settings = m_faults.settingsAt(event.at);
    const bool concurrent = key.inFlight > 0;
    const bool hasNoRow = std::cmp_greater(raw(event.key), settings.traffic.keys);
    if ((key.absent || (hasNoRow && concurrent)) && settings.cache.nullTtl == Duration::zero()) {
        return Excess::NoMarker;
    }
    if (settings.strategy == StrategyKind::XFetch && key.expires > event.wanted) {
        return {};
    }
    if (!concurrent && !wasJustLoaded(key, event)) {
        return {};
    }
    if (!holds) {
        return Excess::WithoutLock;
    }
    if (concurrent) {
        // Beside queries that went round the lock, the holder's is the one that was needed.
        if (!key.holdersQuery) {
            return {};
        }
        return settings.lock.kind == LockKind::Local ? Excess::LocalLock : Excess::LockLost;
    }
    if (!settings.lock.doubleCheck) {
        return Excess::NoDoubleCheck;
    }
    return settings.lock.coversFill ? std::nullopt : std::optional(Excess::FillAfterUnlock);
}

void LoadAudit::invalidate(Key& key) {
    m_keysInFlight -= key.inFlight > 0 ? 1 : 0;
    key.inFlight = 0;
    key.holdersQuery.reset();
    key.firstFresh = m_nextNumber;
    key.loaded = never;
    key.expires = {};
}

void LoadAudit::take(const DataEvent& event) {
    if (event.kind == DataEventKind::Written || event.kind == DataEventKind::Incremented) {
        return;
    }
    Key& key = stateOf(event.key, event.at);
    if (event.kind == DataEventKind::Filled) {
        key.filled = event.at;
        key.expires = event.expires;
    } else if (event.kind == DataEventKind::FillRefused) {
        key.loaded = never;
    } else {
        invalidate(key);
    }
}

void LoadAudit::take(const Occurrence& occurrence) {
    if (occurrence.event.action == Action::Expire && occurrence.event.all) {
        m_flushed = occurrence.at;
        for (auto& [id, key] : m_keys) {
            invalidate(key);
        }
    }
}

} // namespace cachestorm
