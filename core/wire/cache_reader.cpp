#include "core/wire/cache_reader.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr std::size_t mostMissedKeys = 200'000;
constexpr std::hash<std::string_view> hashOfBytes;

/// The usual ways to cache that there is no row. The last is Spring's.
bool isNullMarker(std::string_view value) {
    return value.empty() || value == "null" || value == "NULL" || value == "\"\"" ||
           value.find("springframework.cache.support.NullValue") != std::string_view::npos;
}

} // namespace

void CacheReader::take(const Effect& effect, std::string_view id, bool globalLock) {
    if (effect.kind == Effect::Kind::Delete) {
        remove(effect, id);
    } else if (m_notes.node() == NodeId::None) {
        return;
    } else if (effect.kind == Effect::Kind::Read) {
        read(effect, id);
    } else if (effect.kind == Effect::Kind::Store ||
               (effect.kind == Effect::Kind::SetField && !effect.before.present)) {
        fill(effect, id, globalLock);
    }
}

void CacheReader::restart() {
    m_misses.clear();
    m_queries = 0;
}

void CacheReader::read(const Effect& effect, std::string_view id) {
    const auto [present, certain] = effect.before;
    if (present) {
        return;
    }
    if (m_misses.size() >= mostMissedKeys) {
        m_misses.clear();
    }
    Misses& misses = m_misses[hashOfBytes(effect.name)];
    if (misses.unfilled == 0 || misses.firstFill != never) {
        misses = {.first = m_notes.now()};
    }
    misses.last = m_notes.now();
    ++misses.unfilled;
    if (const auto key = m_notes.knownKeyOf(id); key && certain) {
        m_notes.see(Step::Missed, *key);
    }
}

void CacheReader::fill(const Effect& effect, std::string_view id, bool globalLock) {
    const std::optional<KeyId> key = m_notes.keyOf(id);
    if (!key) {
        return;
    }
    const RequestId request = m_locks.takeFiller(globalLock ? KeyId::Global : *key);
    if (m_fillsAreQueries) {
        noteQuery(effect, *key, request);
    }
    if (effect.applied) {
        m_notes.note(DataEvent{.expires = effect.ttl == never ? never : m_notes.now() + effect.ttl,
                               .key = *key,
                               .request = request,
                               .version = isNullMarker(effect.value) ? 0U : 1U,
                               .node = m_notes.node(),
                               .kind = DataEventKind::Filled});
        m_notes.nextMoment();
    }
    m_notes.see(Step::Filled, *key, request);
}

// The query ended just before its fill. Nothing shows when it began, so it is given no length.
void CacheReader::noteQuery(const Effect& effect, KeyId key, RequestId request) {
    const Time now = m_notes.now();
    QueryEvent query{.wanted = now,
                     .key = key,
                     .request = request,
                     .number = m_queries++,
                     .node = m_notes.node(),
                     .kind = QueryEventKind::Sent,
                     .reason = QueryReason::Refresh};
    if (const auto found = m_misses.find(hashOfBytes(effect.name)); found != m_misses.end()) {
        Misses& misses = found->second;
        const bool underLock = request != RequestId::None;
        const std::size_t valueHash = hashOfBytes(effect.value);
        if (misses.firstFill == never) {
            misses.firstFill = misses.lastFill = now;
            misses.filledUnderLock = underLock;
            misses.valueHash = valueHash;
        }
        // Those who waited leave their misses unfilled, and a later update must not count as
        // theirs.
        const Duration patience =
            std::chrono::seconds(1) +
            std::min<Duration>(2 * (misses.firstFill - misses.first), std::chrono::seconds(30));
        if (now - misses.lastFill <= patience &&
            (underLock || !misses.filledUnderLock || valueHash == misses.valueHash)) {
            query.wanted = misses.last;
            query.reason = QueryReason::Miss;
            misses.lastFill = now;
            if (--misses.unfilled == 0) {
                m_misses.erase(found);
            }
        }
    }
    m_notes.count(Counter::DbQueries);
    m_notes.note(query);
    query.kind = isNullMarker(effect.value) ? QueryEventKind::NoRow : QueryEventKind::Found;
    m_notes.note(query);
    m_notes.nextMoment();
}

void CacheReader::remove(const Effect& effect, std::string_view id) {
    m_misses.erase(hashOfBytes(effect.name));
    const std::optional<KeyId> key = m_notes.keyOf(id);
    if (!key) {
        return;
    }
    const bool byProgram = m_notes.node() != NodeId::None;
    DataEvent event{.key = *key, .node = m_notes.node(), .kind = DataEventKind::Invalidating};
    if (byProgram) {
        m_notes.note(event);
    }
    if (effect.before.present) {
        event.kind = byProgram ? DataEventKind::Invalidated : DataEventKind::Removed;
        m_notes.note(event);
    }
}

} // namespace cachestorm
