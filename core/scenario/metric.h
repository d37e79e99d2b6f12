#pragma once

#include "core/scenario/finding_kind.h"
#include "core/text/enums.h"
#include "core/text/message.h"
#include "core/text/units.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cachestorm {

NAMED_ENUM(Metric,
    Requests,
    Served,
    NotFound,
    Degraded,
    Failed,
    Throughput,
    ErrorRatio,
    CacheHits,
    Waited,
    DbQueries,
    DbPeak,
    DbRatePeak,
    ThreadsPeak,
    ExpiredReads,
    StaleReads,
    StaleWindowMs,
    StaleOverwrites,
    LostUpdates,
    P50Ms,
    P99Ms,
    MaxMs,
    ServedP99Ms,
    WorstP99Ms,
    RedisCommands,
    LockAcquired,
    LockRefused,
    LockRenewals,
    LockWaitP99Ms,
    LockLost,
    LockOverlapMs,
    LockWrongDeletes,
    LagP99Ms,
    BloomRefused,
    LimiterRefused,
    BreakerRefused,
    RebuildsRejected,
    RedisErrors,
    Retries,
    LocalHits,
    Unfinished
);
inline constexpr std::size_t metricCount = countOf<Metric>;

/// A rate of queries is counted over this long, in `db_rate_peak` and in every picture.
inline constexpr Duration queryRateSpan = std::chrono::milliseconds(100);

enum class MetricUnit : std::uint8_t { Count, PerSecond, Ratio, Milliseconds };

struct MetricInfo {
    Metric metric;
    std::string name; ///< "db_queries"
    MetricUnit unit;
    Message label;
    Message help;
};

std::span<const MetricInfo> metricTable();
const MetricInfo& infoOf(Metric metric);
/// Throws Error with the nearest valid name.
Metric metricNamed(std::string_view name);
/// For people, with a count that may have a fraction: "1.5", "12.4 ms", "3.2%".
std::string formatInUnit(MetricUnit unit, double value);
/// The same with a whole count, in full: "1,500".
std::string formatMetric(Metric metric, double value);

/// One entry of `expect`.
struct Expectation {
    Metric metric = Metric::Requests;
    double low = 0;
    double high = 0;
    bool lowIncluded = true;
    bool highIncluded = true;
    /// If set, this is judged and not `metric`: as 1 if it was found, and 0 if not.
    std::optional<FindingKind> finding;

    /// Reads "3", "< 3", "<= 3", "> 3", ">= 3" or "1..3". Throws Error.
    static Expectation parse(Metric metric, std::string_view text);
    /// What follows "expect." in a file.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] bool isAbout(Metric other) const { return !finding && metric == other; }
    [[nodiscard]] bool hasSameSubject(const Expectation& other) const {
        return finding ? finding == other.finding : other.isAbout(metric);
    }
    /// In the form that parse reads back, or the finding's kind.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool isMetBy(double value) const;

    bool operator==(const Expectation&) const = default;
};

/// Whether the key is `expect.findings` or `expect.no_findings`.
bool isListOfFindings(std::string_view key);
/// Adds one for each kind in a list such as "stampede, overlap". Throws Error.
void addExpectedFindings(std::vector<Expectation>& expectations, std::string_view key,
                         std::string_view list);

} // namespace cachestorm
