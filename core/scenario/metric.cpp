#include "core/scenario/metric.h"

#include "core/scenario/ids.h"
#include "core/text/units.h"
#include "core/text/words.h"

#include <cmath>

namespace cachestorm {
namespace {

std::vector<MetricInfo> outcomeMetrics() {
    using enum MetricUnit;
    return {
        {Metric::Requests, "requests", Count, Message::tr("Requests"),
         Message::tr(
             "Reads that arrived: the sum of served, not found, degraded, failed and unfinished.")},
        {Metric::Served, "served", Count, Message::tr("Served"),
         Message::tr("Requests answered with a value.")},
        {Metric::NotFound, "not_found", Count, Message::tr("Not found"),
         Message::tr("Requests told that there is no row, by the database, a null marker or the "
                     "Bloom filter.")},
        {Metric::Degraded, "degraded", Count, Message::tr("Degraded"),
         Message::tr("Requests turned away because the wait for the lock ended, or by the limiter "
                     "or the breaker.")},
        {Metric::Failed, "failed", Count, Message::tr("Failed"),
         Message::tr("Requests that ended in an error or a timeout.")},
        {Metric::Throughput, "throughput", PerSecond, Message::tr("Throughput"),
         Message::tr("Served and not-found answers a second, within the duration.")},
        {Metric::ErrorRatio, "error_ratio", Ratio, Message::tr("Error ratio"),
         Message::tr("The share of requests that were degraded or failed.")},
        {Metric::CacheHits, "cache_hits", Count, Message::tr("Cache hits"),
         Message::tr("Requests answered by their first cache read, even with an expired value or a "
                     "null marker.")},
        {Metric::Waited, "waited", Count, Message::tr("Waited"),
         Message::tr(
             "Requests that slept or blocked for a lock, or for the load of another request.")},
        {Metric::DbQueries, "db_queries", Count, Message::tr("DB queries"),
         Message::tr("Reads sent to the database.")},
        {Metric::DbPeak, "db_peak", Count, Message::tr("DB queries at once"),
         Message::tr("The most reads that the database had at one moment.")},
        {Metric::DbRatePeak, "db_rate_peak", PerSecond, Message::tr("Peak DB rate"),
         Message::tr("Queries a second during the busiest 100 ms.")},
        {Metric::ThreadsPeak, "threads_peak", Count, Message::tr("Threads at once"),
         Message::tr(
             "The most request threads that were busy at one moment, on all nodes together.")},
        {Metric::ExpiredReads, "expired_reads", Count, Message::tr("Expired reads"),
         Message::tr(
             "Answers with a value past its logical expiry. It is old, but may still be right.")},
        {Metric::StaleReads, "stale_reads", Count, Message::tr("Stale reads"),
         Message::tr("Wrong answers: a newer version was committed before the request arrived.")},
        {Metric::StaleWindowMs, "stale_window_ms", Milliseconds, Message::tr("Stale window"),
         Message::tr("The longest time from a commit to the last answer that it made stale.")},
        {Metric::StaleOverwrites, "stale_overwrites", Count, Message::tr("Stale overwrites"),
         Message::tr("Fills that put an older version over a newer one.")},
        {Metric::LostUpdates, "lost_updates", Count, Message::tr("Lost updates"),
         Message::tr("Increments of the counter that are missing from its row.")},
    };
}

std::vector<MetricInfo> timeAndLockMetrics() {
    using enum MetricUnit;
    return {
        {Metric::P50Ms, "p50_ms", Milliseconds, Message::tr("p50 latency"),
         Message::tr("The median time from planned arrival to outcome, whatever the outcome.")},
        {Metric::P99Ms, "p99_ms", Milliseconds, Message::tr("p99 latency"),
         Message::tr(
             "The time from planned arrival within which 99 in 100 requests had their outcome.")},
        {Metric::MaxMs, "max_ms", Milliseconds, Message::tr("Longest latency"),
         Message::tr("The longest time from planned arrival to outcome.")},
        {Metric::ServedP99Ms, "served_p99_ms", Milliseconds, Message::tr("p99 of answers"),
         Message::tr("The p99 latency of served and not-found requests only, so quick refusals do "
                     "not improve it.")},
        {Metric::WorstP99Ms, "worst_p99_ms", Milliseconds, Message::tr("Worst second's p99"),
         Message::tr("The p99 latency of the worst second, so a long calm does not hide it.")},
        {Metric::RedisCommands, "redis_commands", Count, Message::tr("Redis commands"),
         Message::tr("Commands sent by the nodes. A script counts as one.")},
        {Metric::LockAcquired, "lock_acquired", Count, Message::tr("Locks granted"),
         Message::tr("Grants of a lock, without re-entries.")},
        {Metric::LockRefused, "lock_refused", Count, Message::tr("Locks refused"),
         Message::tr("Tries for a lock that were refused.")},
        {Metric::LockRenewals, "lock_renewals", Count, Message::tr("Renewals"),
         Message::tr("Leases that a watchdog renewed.")},
        {Metric::LockWaitP99Ms, "lock_wait_p99_ms", Milliseconds, Message::tr("p99 lock wait"),
         Message::tr("The p99 of the time spent waiting, among the requests that waited.")},
        {Metric::LockLost, "lock_lost", Count, Message::tr("Locks lost"),
         Message::tr("Grants that ended in Redis while the holder was still at work.")},
        {Metric::LockOverlapMs, "lock_overlap_ms", Milliseconds, Message::tr("Two holders"),
         Message::tr(
             "How long two or more live requests each believed that they held the same lock.")},
        {Metric::LockWrongDeletes, "lock_wrong_deletes", Count, Message::tr("Wrong unlocks"),
         Message::tr("Unlocks that removed the lock of another holder.")},
        {Metric::LagP99Ms, "lag_p99_ms", Milliseconds, Message::tr("Generator lag"),
         Message::tr("The p99 of how late requests were started. It measures this machine, not the "
                     "system under test.")},
    };
}

std::vector<MetricInfo> refusalMetrics() {
    using enum MetricUnit;
    return {
        {Metric::BloomRefused, "bloom_refused", Count, Message::tr("Stopped by the Bloom filter"),
         Message::tr("Requests for an id that the Bloom filter knew to have no row.")},
        {Metric::LimiterRefused, "limiter_refused", Count, Message::tr("Stopped by the limiter"),
         Message::tr("Loads that the limiter did not admit.")},
        {Metric::BreakerRefused, "breaker_refused", Count, Message::tr("Stopped by the breaker"),
         Message::tr("Loads that an open circuit breaker did not admit.")},
        {Metric::RebuildsRejected, "rebuilds_rejected", Count, Message::tr("Rebuilds rejected"),
         Message::tr(
             "Background rebuilds that found the rebuild queue full, and gave their lock back.")},
        {Metric::RedisErrors, "redis_errors", Count, Message::tr("Redis errors"),
         Message::tr("Commands to the cache's Redis that failed or timed out.")},
        {Metric::Retries, "retries", Count, Message::tr("Retries"),
         Message::tr("Times that a caller asked again. They are not counted as requests.")},
        {Metric::LocalHits, "local_hits", Count, Message::tr("Local hits"),
         Message::tr("Cache hits that a node answered from its own copy, without Redis.")},
        {Metric::Unfinished, "unfinished", Count, Message::tr("Unfinished"),
         Message::tr("Requests still under way when the run was stopped. They are not errors.")},
    };
}

} // namespace

std::span<const MetricInfo> metricTable() {
    static const std::vector<MetricInfo> table = [] {
        std::vector<MetricInfo> rows;
        for (const auto& part : {outcomeMetrics(), timeAndLockMetrics(), refusalMetrics()}) {
            rows.insert(rows.end(), part.begin(), part.end());
        }
        return checkedTable(rows, &MetricInfo::metric);
    }();
    return table;
}

const MetricInfo& infoOf(Metric metric) {
    return metricTable()[raw(metric)];
}

Metric metricNamed(std::string_view name) {
    return static_cast<Metric>(
        indexOfName(name, namesIn(metricTable()), Message::tr("There is no metric \"%1\".")));
}

std::string formatInUnit(MetricUnit unit, double value) {
    switch (unit) {
    case MetricUnit::PerSecond:
        return formatNumber(value) + "/s";
    case MetricUnit::Ratio:
        return formatPercent(value);
    case MetricUnit::Milliseconds:
        return formatDuration(fromSeconds(value / 1000));
    case MetricUnit::Count:
        break;
    }
    return formatNumber(value);
}

std::string formatMetric(Metric metric, double value) {
    const MetricUnit unit = infoOf(metric).unit;
    return unit == MetricUnit::Count ? formatCount(std::llround(value)) : formatInUnit(unit, value);
}

} // namespace cachestorm
