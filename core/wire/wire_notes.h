#pragma once

#include "core/node/recorder.h"
#include "core/wire/key_pattern.h"
#include "core/wire/seen_step.h"

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace cachestorm {

/// What the readers of cache and lock commands share: the recorder, the numbers and names of keys,
/// and the command at hand.
class WireNotes {
public:
    using KeyOf = std::function<std::optional<KeyId>(std::string_view id)>;

    WireNotes(const KeyPatterns& patterns, KeyOf keyOf)
        : m_patterns(patterns), m_keyOf(std::move(keyOf)) {}

    void recordInto(Recorder* recorder);
    [[nodiscard]] bool records() const { return m_recorder != nullptr; }
    /// Starts on a command that Redis executed at most `age` ago.
    void begin(NodeId node, Duration age);
    [[nodiscard]] NodeId node() const { return m_node; }
    [[nodiscard]] Time now() const { return records() ? m_recorder->now() : Time{}; }
    /// The audits take records of one moment list by list, so those whose order matters need two.
    void nextMoment();

    /// Names it in the history on first use. None if the id is not one of the run's.
    std::optional<KeyId> keyOf(std::string_view id);
    /// The same with no new number or name, so that a key that is only read costs no memory.
    [[nodiscard]] std::optional<KeyId> knownKeyOf(std::string_view id) const;
    /// A new request, named after the lock's value.
    RequestId newOwner(std::string_view token);

    void count(Counter counter);
    void note(LockEvent event);
    void note(DataEvent event);
    void note(QueryEvent event);
    void see(Step step, KeyId key, RequestId request = {}) {
        m_steps.push_back({step, m_node, key, request});
    }
    std::vector<SeenStep> takeSteps() { return std::exchange(m_steps, {}); }

private:
    const KeyPatterns& m_patterns;
    KeyOf m_keyOf;
    Recorder* m_recorder = nullptr;
    NodeId m_node{};
    Time m_sent{};
    std::unordered_map<std::string, KeyId> m_keys;
    std::uint64_t m_owners = 0;
    std::vector<SeenStep> m_steps;
};

} // namespace cachestorm
