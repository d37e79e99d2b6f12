#include "core/wire/wire_notes.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

namespace cachestorm {
namespace {

/// Empty unless it looks like a token, so that no cached value is ever kept by mistake.
std::string shortToken(std::string_view token) {
    constexpr std::size_t shown = 8;
    const bool isToken = std::ranges::all_of(token, [](unsigned char character) {
        return std::isalnum(character) != 0 || character == '-' || character == ':' ||
               character == '_';
    });
    if (!isToken || token.size() < shown) {
        return {};
    }
    const std::size_t thread = token.rfind(':');
    const bool hasThread =
        thread != std::string_view::npos && thread >= shown && token.size() - thread <= shown;
    return fmt::format(" ({}{})", token.substr(0, shown), hasThread ? token.substr(thread) : "");
}

} // namespace

void WireNotes::recordInto(Recorder* recorder) {
    m_recorder = recorder;
    m_keys.clear();
    m_owners = recorder == nullptr ? m_owners : 0;
}

void WireNotes::begin(NodeId node, Duration age) {
    m_node = node;
    m_sent = records() ? std::max(m_recorder->tick() - age, Time{}) : Time{};
}

void WireNotes::nextMoment() {
    if (records()) {
        m_recorder->moveTo(m_recorder->now() + Time(1));
    }
}

std::optional<KeyId> WireNotes::knownKeyOf(std::string_view id) const {
    if (m_keyOf) {
        return m_keyOf(id);
    }
    const auto found = m_keys.find(std::string(id));
    return found == m_keys.end() ? std::nullopt : std::optional(found->second);
}

std::optional<KeyId> WireNotes::keyOf(std::string_view id) {
    if (const auto found = m_keys.find(std::string(id)); found != m_keys.end()) {
        return found->second;
    }
    const std::optional<KeyId> key = m_keyOf ? m_keyOf(id) : KeyId(m_keys.size() + 1);
    if (key) {
        m_keys.emplace(id, *key);
        const KeyPattern& pattern = m_patterns.cache.empty() ? m_patterns.lock : m_patterns.cache;
        if (records()) {
            m_recorder->note(
                Name{NameKind::Key, raw(*key), escapedName(plainName(pattern.nameFor(id)))});
        }
    }
    return key;
}

RequestId WireNotes::newOwner(std::string_view token) {
    const std::uint64_t id = firstOwner + ++m_owners;
    if (records()) {
        m_recorder->note(Name{NameKind::Owner, id, labelOf(RequestId{id}) + shortToken(token)});
    }
    return RequestId{id};
}

void WireNotes::count(Counter counter) {
    if (records()) {
        m_recorder->count(counter);
    }
}

void WireNotes::note(LockEvent event) {
    if (records()) {
        event.sent = m_sent;
        m_recorder->note(event);
    }
}

void WireNotes::note(DataEvent event) {
    if (records()) {
        event.sent = m_sent;
        m_recorder->note(event);
    }
}

void WireNotes::note(QueryEvent event) {
    if (records()) {
        m_recorder->note(event);
    }
}

} // namespace cachestorm
