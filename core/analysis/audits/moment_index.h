#pragma once

#include "core/analysis/analysis.h"
#include "core/history/cursor.h"

namespace cachestorm {

/// Finds what belongs to one moment: the nodes' load, the hot value and the traces under way.
class MomentIndex {
public:
    explicit MomentIndex(const History& history)
        : m_history(history), m_samples(history.nodes()), m_data(history.data()) {}

    void update();

    [[nodiscard]] NodeSample load(NodeId node, Time at) const;
    [[nodiscard]] std::optional<Snapshot::CachedValue> hotValue(Time at) const;
    [[nodiscard]] std::uint32_t hotRowVersion(Time at) const;
    /// `KeyId::Global` stands for every key.
    [[nodiscard]] std::vector<std::size_t> tracesIn(TimeRange range, KeyId key,
                                                    std::size_t most) const;
    [[nodiscard]] std::vector<std::size_t> tracesOf(RequestId request) const;

private:
    struct HotState {
        Time at{};
        std::optional<Snapshot::CachedValue> value;
        std::uint32_t rowVersion = 1;
    };
    /// The bounds of some consecutive traces, so that a search can skip them.
    struct TraceBounds {
        TimeRange during{never, Time{}};
        RequestId lowest = RequestId(std::numeric_limits<std::uint64_t>::max());
        RequestId highest{};
    };

    void take(const DataEvent& event);
    [[nodiscard]] const HotState& hotState(Time at) const;
    template <typename MayHold, typename Matches>
    [[nodiscard]] std::vector<std::size_t> findTraces(MayHold mayHold, Matches matches) const;

    const History& m_history;
    Cursor<NodeSample> m_samples;
    Cursor<DataEvent> m_data;
    std::map<NodeId, std::vector<const NodeSample*>> m_loads;
    std::vector<HotState> m_hot{HotState{}};
    std::vector<TraceBounds> m_bounds;
    std::size_t m_tracesSeen = 0;
};

} // namespace cachestorm
