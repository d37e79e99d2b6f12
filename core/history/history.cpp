#include "core/history/history.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {
namespace {

template <typename Record> void appendAll(std::deque<Record>& to, const std::vector<Record>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

template <typename... Records> std::size_t bytesOfLists(const std::deque<Records>&... lists) {
    return ((lists.size() * sizeof(Records)) + ...);
}

} // namespace

void History::append(const Slice& slice) {
    m_end = std::max(m_end, slice.until);
    for (const Bucket& bucket : slice.buckets) {
        appendBucket(bucket);
    }
    for (const TimingWindow& window : slice.timings) {
        m_timings[raw(window.timing)].append(window);
    }
    appendAll(m_locks, slice.locks);
    appendAll(m_data, slice.data);
    appendAll(m_queries, slice.queries);
    appendAll(m_stale, slice.stale);
    appendAll(m_waiters, slice.waiters);
    appendAll(m_nodes, slice.nodes);
    appendAll(m_servers, slice.servers);
    appendAll(m_changes, slice.changes);
    appendAll(m_firedEvents, slice.firedEvents);
    for (const Trace& trace : slice.traces) {
        m_traces.append(trace);
    }
    appendAll(m_unanswered, slice.unanswered);
    appendAll(m_answers, slice.answers);
    for (const AnswerCount& answers : slice.answers) {
        m_answerTotals.add(answers);
    }
    for (const Name& name : slice.names) {
        m_names[{name.kind, name.id}] = name.text;
    }
    if (m_redisError.empty()) {
        m_redisError = slice.redisError;
    }
}

std::uint64_t History::answeredBy(Answerer answerer, TimeRange range) const {
    const std::size_t first = firstPeriodFrom(range.from, windowLength);
    const std::size_t last = firstPeriodFrom(range.to, windowLength);
    std::uint64_t count = m_answerTotals.sum(answerer, first, last);
    for (const Answerer other : allOf<Answerer>) {
        if (answerer == Answerer::Pending && other != Answerer::Pending) {
            count -= std::min(count, m_answerTotals.sum(other, first, last));
        }
    }
    return count;
}

std::string History::nameOf(NameKind kind, std::uint64_t id) const {
    const auto found = m_names.find({kind, id});
    return found == m_names.end() ? std::to_string(id) : found->second;
}

void History::appendBucket(const Bucket& bucket) {
    assert(bucket.index >= m_buckets);
    m_buckets = bucket.index + 1;
    for (std::size_t i = 0; i < counterCount; ++i) {
        m_totals[i].set(bucket.index, m_totals[i].latest() + bucket.counts[i]);
    }
    for (std::size_t i = 0; i < gaugeCount; ++i) {
        auto& [peaks, levels] = m_gauges[i];
        if (bucket.peak[i] != levels.latest() || bucket.last[i] != levels.latest()) {
            peaks.extend(bucket.index, levels.latest());
            peaks.push(std::max(bucket.peak[i], bucket.last[i]));
            levels.set(bucket.index, bucket.last[i]);
        }
    }
}

std::size_t History::bytesUsed() const {
    std::size_t bytes =
        m_traces.bytesUsed() + bytesOfLists(m_locks, m_data, m_queries, m_stale, m_waiters, m_nodes,
                                            m_servers, m_changes, m_firedEvents, m_unanswered);
    bytes += bytesOfLists(m_answers) + m_answerTotals.bytesUsed();
    for (const StepColumn& totals : m_totals) {
        bytes += totals.bytesUsed();
    }
    for (const auto& [peaks, levels] : m_gauges) {
        bytes += peaks.bytesUsed() + levels.bytesUsed();
    }
    for (const TimingSeries& series : m_timings) {
        bytes += series.bytesUsed();
    }
    return bytes;
}

std::uint64_t History::sum(Counter counter, TimeRange range) const {
    return m_totals[raw(counter)].growth(firstPeriodFrom(range.from, bucketLength),
                                         firstPeriodFrom(range.to, bucketLength));
}

std::uint32_t History::peak(Gauge gauge, TimeRange range) const {
    const std::size_t first = firstPeriodFrom(range.from, bucketLength);
    const std::size_t last = firstPeriodFrom(range.to, bucketLength);
    const auto& [peaks, levels] = m_gauges[raw(gauge)];
    const std::size_t firstStill = std::max(first, peaks.size());
    const bool standsStill = firstStill < std::min(last, firstPeriodFrom(m_end, bucketLength));
    return static_cast<std::uint32_t>(
        std::max(peaks.peak(first, last), standsStill ? levels.latest() : 0));
}

std::uint32_t History::level(Gauge gauge, Time at) const {
    if (at < Time{}) {
        return 0;
    }
    return static_cast<std::uint32_t>(
        m_gauges[raw(gauge)].levels[static_cast<std::size_t>(at / bucketLength)]);
}

Distribution History::timings(Timing timing, TimeRange range) const {
    return m_timings[raw(timing)].merged(firstPeriodFrom(range.from, windowLength),
                                         firstPeriodFrom(range.to, windowLength));
}

} // namespace cachestorm
