#pragma once

#include "core/history/answer_totals.h"
#include "core/history/column.h"
#include "core/history/distribution.h"
#include "core/history/header.h"
#include "core/history/trace_store.h"

#include <deque>
#include <map>
#include <memory>
#include <utility>

namespace cachestorm {

/// From `from` up to, but not including, `to`.
struct TimeRange {
    Time from{};
    Time to = never;

    [[nodiscard]] Duration length() const { return to - from; }
    [[nodiscard]] bool contains(Time at) const { return from <= at && at < to; }

    bool operator==(const TimeRange&) const = default;
};

/// The index of the first period, counted from time 0, that starts at or after `at`.
constexpr std::size_t firstPeriodFrom(Time at, Duration period) {
    return at <= Time{} ? 0 : static_cast<std::size_t>((at - Time(1)) / period) + 1;
}

/// When the period with that index starts.
constexpr Time startOfPeriod(std::size_t index, Duration period) {
    return period * static_cast<Duration::rep>(index);
}

/// All that one variant recorded. It only grows, and belongs to the thread that shows it.
/// A range takes the buckets or windows that start in it, so adjoining ranges count nothing twice.
/// Queries on ranges cost about the logarithm of their length.
class History {
public:
    History() = default;
    explicit History(HistoryHeader header) : m_header(std::move(header)) {}

    void append(const Slice& slice);

    [[nodiscard]] const HistoryHeader& header() const { return m_header; }

    /// For a history from outside, whose layout shows only as it is recorded.
    void setHeader(HistoryHeader header) { m_header = std::move(header); }
    [[nodiscard]] Time end() const { return m_end; }
    [[nodiscard]] std::size_t bytesUsed() const;

    [[nodiscard]] std::uint64_t sum(Counter counter, TimeRange range = {}) const;
    /// Of the requests that arrived in the range. `Pending` gives those with no answer yet.
    [[nodiscard]] std::uint64_t answeredBy(Answerer answerer, TimeRange range = {}) const;
    [[nodiscard]] std::uint32_t peak(Gauge gauge, TimeRange range = {}) const;
    /// At the end of the millisecond that holds `at`.
    [[nodiscard]] std::uint32_t level(Gauge gauge, Time at) const;
    [[nodiscard]] Distribution timings(Timing timing, TimeRange range = {}) const;

    [[nodiscard]] const std::deque<LockEvent>& locks() const { return m_locks; }
    [[nodiscard]] const std::deque<DataEvent>& data() const { return m_data; }
    [[nodiscard]] const std::deque<QueryEvent>& queries() const { return m_queries; }
    [[nodiscard]] const std::deque<StaleAnswers>& stale() const { return m_stale; }
    [[nodiscard]] const std::deque<WaiterSample>& waiters() const { return m_waiters; }
    [[nodiscard]] const std::deque<NodeSample>& nodes() const { return m_nodes; }
    [[nodiscard]] const std::deque<ServerSample>& servers() const { return m_servers; }
    [[nodiscard]] const std::deque<Change>& changes() const { return m_changes; }
    [[nodiscard]] const std::deque<FiredEvent>& firedEvents() const { return m_firedEvents; }

    [[nodiscard]] const std::deque<Unanswered>& unanswered() const { return m_unanswered; }
    [[nodiscard]] const std::deque<AnswerCount>& answers() const { return m_answers; }
    /// Empty if no node met a Redis error.
    [[nodiscard]] const std::string& firstRedisError() const { return m_redisError; }

    using Names = std::map<std::pair<NameKind, std::uint64_t>, std::string>;
    [[nodiscard]] const Names& names() const { return m_names; }
    /// The recorded name, or else the number.
    [[nodiscard]] std::string nameOf(KeyId key) const { return nameOf(NameKind::Key, raw(key)); }
    [[nodiscard]] std::string nameOf(RequestId owner) const {
        return nameOf(NameKind::Owner, raw(owner));
    }

    /// In the order noted.
    [[nodiscard]] const std::deque<TraceSummary>& traces() const { return m_traces.summaries(); }
    [[nodiscard]] std::vector<TraceRow> traceRows(std::size_t index) const {
        return m_traces.rows(index);
    }

    /// For recordings, which keep the traces' rows compressed.
    [[nodiscard]] const TraceStore& traceStore() const { return m_traces; }
    void setTraceStore(TraceStore traces) { m_traces = std::move(traces); }

private:
    struct GaugeSeries {
        PeakColumn peaks; ///< Past its end the gauge stands at its latest level.
        StepColumn levels;
    };

    void appendBucket(const Bucket& bucket);
    [[nodiscard]] std::string nameOf(NameKind kind, std::uint64_t id) const;

    HistoryHeader m_header;
    Time m_end{};
    std::uint32_t m_buckets = 0;
    std::array<StepColumn, counterCount> m_totals; ///< Up to and including each bucket.
    std::array<GaugeSeries, gaugeCount> m_gauges;
    std::array<TimingSeries, timingCount> m_timings;
    std::deque<LockEvent> m_locks;
    std::deque<DataEvent> m_data;
    std::deque<QueryEvent> m_queries;
    std::deque<StaleAnswers> m_stale;
    std::deque<WaiterSample> m_waiters;
    std::deque<NodeSample> m_nodes;
    std::deque<ServerSample> m_servers;
    std::deque<Change> m_changes;
    std::deque<FiredEvent> m_firedEvents;
    std::deque<Unanswered> m_unanswered;
    std::deque<AnswerCount> m_answers;
    AnswerTotals m_answerTotals;
    TraceStore m_traces;
    Names m_names;
    std::string m_redisError;
};

} // namespace cachestorm
