#include "core/wire/keyspace.h"

#include <limits>

namespace cachestorm {
namespace {

constexpr std::size_t mostFollowedKeys = 1'000'000;
constexpr std::int64_t goneNever = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t goneAlready = -1'000'000;
/// Redis reads its clock in milliseconds, and a little before MONITOR does.
constexpr std::int64_t expiryDoubtMicros = 1100;

std::uint64_t entryKey(int database, std::string_view name) {
    return std::hash<std::string_view>()(name) + static_cast<std::uint64_t>(database);
}

/// A key lives through the millisecond of its deadline.
std::int64_t goneAfter(const Executed& command, Duration ttl) {
    return ttl == never ? goneNever : (((command.unixMicros + ttl.count()) / 1000) + 1) * 1000;
}

} // namespace

Presence Keyspace::presence(const Executed& command, std::string_view name) const {
    const auto found = m_entries.find(entryKey(command.database, name));
    if (found == m_entries.end()) {
        return {false, m_knowsAll};
    }
    const std::int64_t goneAt = found->second.goneAt;
    if (m_hearsExpiries || goneAt == goneNever) {
        return {goneAt != goneAlready, true};
    }
    const std::int64_t left = goneAt - command.unixMicros;
    return {left > 0, left > expiryDoubtMicros || left < -expiryDoubtMicros};
}

bool Keyspace::follows(const Executed& command, std::string_view name) const {
    return m_entries.contains(entryKey(command.database, name));
}

void Keyspace::apply(const Executed& command, const Effect& effect) {
    if (effect.reads() || !effect.applied) {
        return;
    }
    if (effect.kind == Effect::Kind::DeleteAll) {
        clear();
        return;
    }
    if (m_entries.size() >= mostFollowedKeys) {
        makeRoom();
    }
    const std::uint64_t key = entryKey(command.database, effect.name);
    if (effect.kind == Effect::Kind::Delete && m_knowsAll) {
        m_entries.erase(key);
    } else if (effect.kind == Effect::Kind::Delete) {
        m_entries[key] = {goneAlready, false};
    } else if (effect.kind == Effect::Kind::Expire && effect.before.present) {
        m_entries[key].goneAt = goneAfter(command, effect.ttl);
    } else if (effect.writes() && !(effect.keepsTtl && effect.before.present)) {
        m_entries[key] = {goneAfter(command, effect.ttl),
                          effect.isClaim() || effect.kind == Effect::Kind::AddHold};
    }
}

void Keyspace::expired(int database, std::string_view name) {
    m_entries.erase(entryKey(database, name));
}

void Keyspace::clear() {
    m_entries.clear();
    m_knowsAll = m_hearsExpiries;
}

// Locks are few, and matter most.
void Keyspace::makeRoom() {
    m_knowsAll = false;
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second.claimed; });
    if (m_entries.size() > mostFollowedKeys / 2) {
        m_entries.clear();
    }
}

} // namespace cachestorm
