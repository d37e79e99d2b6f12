#include "core/analysis/audits/audits.h"
#include "core/analysis/ranges.h"

namespace cachestorm {
namespace {

void addCounts(Metrics& metrics, const Audits& audits, TimeRange range) {
    constexpr std::pair<Metric, Counter> counted[] = {
        {Metric::Requests, Counter::Requests},
        {Metric::Served, Counter::Served},
        {Metric::NotFound, Counter::NotFound},
        {Metric::Degraded, Counter::Degraded},
        {Metric::Failed, Counter::Failed},
        {Metric::Unfinished, Counter::Unfinished},
        {Metric::CacheHits, Counter::CacheHits},
        {Metric::Waited, Counter::Waited},
        {Metric::DbQueries, Counter::DbQueries},
        {Metric::ExpiredReads, Counter::ExpiredReads},
        {Metric::StaleReads, Counter::StaleReads},
        {Metric::RedisCommands, Counter::RedisCommands},
        {Metric::LockRefused, Counter::LockRefused},
        {Metric::BloomRefused, Counter::BloomRefused},
        {Metric::LimiterRefused, Counter::LimiterRefused},
        {Metric::BreakerRefused, Counter::BreakerRefused},
        {Metric::RebuildsRejected, Counter::RebuildsRejected},
        {Metric::RedisErrors, Counter::RedisErrors},
        {Metric::Retries, Counter::Retries},
        {Metric::LocalHits, Counter::LocalHits},

    };
    const History& history = audits.history;
    for (const auto& [metric, counter] : counted) {
        metrics[metric] = static_cast<double>(history.sum(counter, range));
    }
    metrics[Metric::DbPeak] = history.peak(Gauge::DbInFlight, range);
    metrics[Metric::ThreadsPeak] = history.peak(Gauge::Threads, range);
    metrics[Metric::DbRatePeak] = audits.series.queryRatePeak(range);

    // Part of a run may answer more requests than arrived in it.
    const double errors = metrics[Metric::Degraded] + metrics[Metric::Failed];
    const double answers = errors + metrics[Metric::Served] + metrics[Metric::NotFound];
    metrics[Metric::ErrorRatio] =
        errors == 0 ? 0 : errors / std::max(metrics[Metric::Requests], answers);

    const TimeRange loaded{std::max(range.from, Time{}),
                           std::min({range.to, history.end(), history.header().arrivalsEnd})};
    if (loaded.from < loaded.to) {
        const std::uint64_t answered =
            history.sum(Counter::Served, loaded) + history.sum(Counter::NotFound, loaded);
        metrics[Metric::Throughput] = static_cast<double>(answered) / toSeconds(loaded.length());
    }
}

void addTimings(Metrics& metrics, const Audits& audits, TimeRange range) {
    const History& history = audits.history;
    const auto p99 = [](const Distribution& timings) {
        return toMilliseconds(timings.quantile(0.99));
    };
    Distribution latency = history.timings(Timing::Answered, range);
    metrics[Metric::ServedP99Ms] = p99(latency);
    latency.add(history.timings(Timing::Refused, range));
    metrics[Metric::P50Ms] = toMilliseconds(latency.quantile(0.5));
    metrics[Metric::P99Ms] = p99(latency);
    metrics[Metric::MaxMs] = toMilliseconds(latency.max());
    metrics[Metric::WorstP99Ms] = toMilliseconds(audits.series.worstP99(range));
    metrics[Metric::LockWaitP99Ms] = p99(history.timings(Timing::LockWait, range));
    metrics[Metric::LagP99Ms] = p99(history.timings(Timing::Lag, range));
}

void addProofs(Metrics& metrics, const Audits& audits, TimeRange range) {
    const LockAudit& locks = audits.locks;
    metrics[Metric::LockAcquired] = static_cast<double>(locks.acquired(range));
    metrics[Metric::LockRenewals] = static_cast<double>(locks.renewals(range));
    metrics[Metric::LockLost] = static_cast<double>(locks.lost(range));
    metrics[Metric::LockOverlapMs] = toMilliseconds(locks.overlap(range));
    metrics[Metric::LockWrongDeletes] =
        static_cast<double>(recordsIn(locks.wrongDeletes(), range, [](const WrongDelete& wrong) {
                                return wrong.mark.at;
                            }).size());

    const StaleAudit& stale = audits.stale;
    metrics[Metric::StaleWindowMs] = toMilliseconds(stale.longestWindow(range));
    metrics[Metric::StaleOverwrites] =
        static_cast<double>(recordsIn(stale.track().overwrites, range, &WriteMark::at).size());
    metrics[Metric::LostUpdates] = static_cast<double>(stale.lostUpdates(range));
}

} // namespace

bool Metrics::has(Metric metric) const {
    const Metrics& all = *this;
    const double answered = all[Metric::Served] + all[Metric::NotFound];
    const double ended = answered + all[Metric::Degraded] + all[Metric::Failed];
    const std::pair<Metric, double> samples[] = {
        {Metric::P50Ms, ended},
        {Metric::P99Ms, ended},
        {Metric::MaxMs, ended},
        {Metric::WorstP99Ms, ended},
        {Metric::ServedP99Ms, answered},
        {Metric::LockWaitP99Ms, all[Metric::Waited] + all[Metric::LockWaitP99Ms]},
        {Metric::LagP99Ms, all[Metric::Requests]}};
    return observed(metric) && std::ranges::count(samples, std::pair(metric, 0.0)) == 0;
}

std::string Metrics::text(Metric metric) const {
    return observed(metric) ? formatMetric(metric, (*this)[metric]) : "–";
}

Metrics metricsOf(const Audits& audits, TimeRange range) {
    Metrics metrics;
    for (const Metric metric : audits.history.header().unobserved) {
        metrics.unobserved[raw(metric)] = true;
    }
    if (range.from < range.to) {
        addCounts(metrics, audits, range);
        addTimings(metrics, audits, range);
        addProofs(metrics, audits, range);
    }
    return metrics;
}

} // namespace cachestorm
