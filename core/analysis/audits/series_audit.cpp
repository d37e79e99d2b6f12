#include "core/analysis/audits/series_audit.h"

#include "core/scenario/metric.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr auto rateSpanBuckets = static_cast<std::size_t>(queryRateSpan / bucketLength);
constexpr Duration wholeSecond = std::chrono::seconds(1);
/// A burst fills the threads for an instant; a jam keeps them full.
constexpr auto jamBuckets = static_cast<std::size_t>(std::chrono::milliseconds(100) / bucketLength);

TimeRange bucketsBetween(std::size_t first, std::size_t last) {
    return {startOfPeriod(first, bucketLength), startOfPeriod(last, bucketLength)};
}

} // namespace

Distribution latencyOf(const History& history, TimeRange range) {
    Distribution latency = history.timings(Timing::Answered, range);
    latency.add(history.timings(Timing::Refused, range));
    return latency;
}

std::uint64_t SeriesAudit::queriesOfSpanFrom(std::size_t bucket) const {
    return m_history.sum(Counter::DbQueries, bucketsBetween(bucket, bucket + rateSpanBuckets));
}

void SeriesAudit::update() {
    const auto buckets = static_cast<std::size_t>(m_history.end() / bucketLength);
    while (m_queries.size() + rateSpanBuckets <= buckets) {
        const std::size_t next = m_queries.size();
        const std::size_t quietUntil = std::min(next + (2 * rateSpanBuckets), buckets);
        if (m_history.sum(Counter::DbQueries, bucketsBetween(next, quietUntil)) == 0) {
            m_queries.extend(quietUntil - rateSpanBuckets + 1, 0);
        } else {
            m_queries.push(queriesOfSpanFrom(next));
        }
    }
    for (Time from = startOfPeriod(m_p99s.size(), wholeSecond);
         from + wholeSecond <= m_history.end(); from += wholeSecond) {
        m_p99s.push(latencyOf(m_history, {from, from + wholeSecond}).quantile(0.99).count());
    }
    findExhaustion();
}

void SeriesAudit::findExhaustion() {
    const auto buckets = static_cast<std::size_t>(m_history.end() / bucketLength);
    if (m_scanned < buckets &&
        m_history.peak(Gauge::NodesExhausted, bucketsBetween(m_scanned, buckets)) == 0) {
        m_scanned = buckets;
        m_exhaustedBuckets = 0;
    }
    for (; m_scanned < buckets; ++m_scanned) {
        if (m_history.peak(Gauge::NodesExhausted, bucketsBetween(m_scanned, m_scanned + 1)) == 0) {
            m_exhaustedBuckets = 0;
        } else if (++m_exhaustedBuckets >= jamBuckets) {
            m_exhaustion.repeats += m_exhaustedBuckets == jamBuckets ? 1 : 0;
            if (m_exhaustion.repeats == 1) {
                m_exhaustion.first =
                    bucketsBetween(m_scanned + 1 - m_exhaustedBuckets, m_scanned + 1);
            }
        }
    }
}

double SeriesAudit::queryRatePeak(TimeRange range) const {
    const std::size_t first = firstPeriodFrom(range.from, bucketLength);
    const std::size_t last = std::min(firstPeriodFrom(range.to, bucketLength),
                                      static_cast<std::size_t>(m_history.end() / bucketLength) + 1);
    if (last <= first + rateSpanBuckets) {
        return static_cast<double>(m_history.sum(Counter::DbQueries, range) *
                                   (wholeSecond / queryRateSpan));
    }
    const std::size_t lastStart = last - rateSpanBuckets;
    const std::uint64_t most =
        std::max(m_queries.peak(first, lastStart), queriesOfSpanFrom(lastStart));
    return static_cast<double>(most * (wholeSecond / queryRateSpan));
}

Duration SeriesAudit::worstP99(TimeRange range) const {
    const std::size_t first = firstPeriodFrom(range.from, wholeSecond);
    const std::size_t last =
        std::max(first, std::min(static_cast<std::size_t>(range.to / wholeSecond), m_p99s.size()));
    const TimeRange head{range.from, std::min(range.to, startOfPeriod(first, wholeSecond))};
    const TimeRange tail{startOfPeriod(last, wholeSecond), range.to};
    return std::max({Duration(m_p99s.peak(first, last)), latencyOf(m_history, head).quantile(0.99),
                     latencyOf(m_history, tail).quantile(0.99)});
}

} // namespace cachestorm
