#pragma once

#include "core/history/slice.h"

#include <deque>
#include <memory>

namespace cachestorm {

/// From `from` up to, but not including, `to`.
struct TimeRange {
    Time from{};
    Time to = never;

    [[nodiscard]] Duration length() const { return to - from; }
    [[nodiscard]] bool contains(Time at) const { return from <= at && at < to; }

    bool operator==(const TimeRange&) const = default;
};

/// Timings merged over some time.
class Distribution {
public:
    void add(const Distribution& other);
    [[nodiscard]] std::uint64_t count() const;
    /// Zero when empty.
    [[nodiscard]] Duration quantile(double share) const;
    [[nodiscard]] Duration mean() const;
    [[nodiscard]] Duration max() const;
};

/// All that one variant recorded. It only grows, and belongs to the thread that shows it.
/// A range takes the buckets or windows that start in it, so adjoining ranges count nothing twice.
/// Queries on ranges cost about the logarithm of their length.
class History {
public:
    void append(Slice slice);

    [[nodiscard]] Time end() const;
    [[nodiscard]] std::size_t bytesUsed() const;

    [[nodiscard]] std::uint64_t sum(Counter counter, TimeRange range = {}) const;
    [[nodiscard]] std::uint32_t peak(Gauge gauge, TimeRange range = {}) const;
    [[nodiscard]] std::uint32_t level(Gauge gauge, Time at) const;
    [[nodiscard]] Distribution timings(Timing timing, TimeRange range = {}) const;

    [[nodiscard]] const std::deque<LockEvent>& locks() const;
    [[nodiscard]] const std::deque<DataEvent>& data() const;
    [[nodiscard]] const std::deque<QueryEvent>& queries() const;
    [[nodiscard]] const std::deque<StaleAnswers>& stale() const;
    [[nodiscard]] const std::deque<WaiterSample>& waiters() const;
    [[nodiscard]] const std::deque<NodeSample>& nodes() const;
    [[nodiscard]] const std::deque<ServerSample>& servers() const;
    [[nodiscard]] const std::deque<Change>& changes() const;
    [[nodiscard]] const std::deque<Occurrence>& occurrences() const;

    /// In the order noted.
    [[nodiscard]] const std::deque<TraceSummary>& traces() const;
    [[nodiscard]] std::vector<TraceRow> traceRows(std::size_t index) const;
};

} // namespace cachestorm
