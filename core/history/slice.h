#pragma once

#include "core/history/records.h"

#include <array>
#include <bit>

namespace cachestorm {

/// Each is counted at the moment when it happens, so earlier counts never change.
NAMED_ENUM(Counter,
    Requests,    ///< At the arrival.
    Waited,      ///< At a request's first wait.
    CacheMisses, ///< At a first read that gave no answer.
    Retries,     ///< When a caller asks again.
    // At the answer.
    Served,
    NotFound,
    Degraded,
    Failed,
    Unfinished,
    CacheHits,
    ExpiredReads,
    StaleReads,
    ServedFresh,   ///< Served by the first read, and not past its logical expiry.
    ServedExpired, ///< Served past its logical expiry, without waiting.
    ServedLoaded,  ///< Served after a miss, without waiting.
    LocalHits,     ///< Answered from the node's own copy. It is none of the last three.
    // The rest.
    DbQueries,
    RedisCommands,
    RedisErrors,
    LockRefused,
    BloomRefused,
    LimiterRefused,
    BreakerRefused,
    RebuildsRejected
);
inline constexpr std::size_t counterCount = countOf<Counter>;

/// Levels, summed over the nodes.
NAMED_ENUM(Gauge,
    DbInFlight,
    DbThrashing,    ///< 1 while the database has so many queries that each runs at under half its speed.
    AwaitingConnection,
    Threads,
    Queued,         ///< Requests that have no thread yet.
    Waiting,        ///< For a lock, or for another request's load.
    NodesExhausted  ///< Running nodes with every thread busy and requests queued or refused.
);
inline constexpr std::size_t gaugeCount = countOf<Gauge>;

NAMED_ENUM(Timing,
    Answered, ///< Latency of `served` and `not_found`.
    Refused,  ///< Latency of `degraded` and `failed`.
    LockWait, ///< A request's whole wait, noted when it ends.
    Lag
);
inline constexpr std::size_t timingCount = countOf<Timing>;

inline constexpr Duration bucketLength = std::chrono::milliseconds(1);
/// Timings, nodes and servers are noted this often.
inline constexpr Duration windowLength = std::chrono::milliseconds(25);

/// One millisecond. Where there is none, nothing was counted and the gauges stood still.
struct Bucket {
    std::uint32_t index = 0;
    std::array<std::uint32_t, counterCount> counts{};
    std::array<std::uint32_t, gaugeCount> peak{};
    std::array<std::uint32_t, gaugeCount> last{};
};

/// Histogram bins: 64 to each doubling, so a bin's middle is within 0.8% of all that it holds.
namespace bins {

inline constexpr int precision = 6;
inline constexpr std::size_t count = 2048;

constexpr std::uint16_t of(Duration duration) {
    const auto micros = static_cast<std::uint64_t>(std::max<Duration::rep>(duration.count(), 0));
    const int shift = std::max(static_cast<int>(std::bit_width(micros)) - precision - 1, 0);
    const auto bin = (static_cast<std::uint64_t>(shift) << precision) + (micros >> shift);
    return static_cast<std::uint16_t>(std::min<std::uint64_t>(bin, count - 1));
}

constexpr Duration middle(std::uint16_t bin) {
    const int shift = std::max((bin >> precision) - 1, 0);
    const Duration::rep mantissa = bin - (shift << precision);
    return Duration((mantissa << shift) + ((Duration::rep{1} << shift) / 2));
}

} // namespace bins

struct BinCount {
    std::uint16_t bin = 0;
    std::uint32_t count = 0;
};

/// The timings of one kind in one window; never empty.
struct TimingWindow {
    std::uint32_t index = 0;
    Timing timing{};
    Duration max{};
    std::vector<BinCount> counts; ///< By bin.
};

/// What one variant recorded since its last slice. Every list is in time order, and no bucket or
/// window is split between two slices.
struct Slice {
    Time until{};
    std::vector<Bucket> buckets;
    std::vector<TimingWindow> timings;
    std::vector<LockEvent> locks;
    std::vector<DataEvent> data;
    std::vector<QueryEvent> queries;
    std::vector<StaleAnswers> stale;
    std::vector<WaiterSample> waiters;
    std::vector<NodeSample> nodes;
    std::vector<ServerSample> servers;
    std::vector<Change> changes;
    std::vector<FiredEvent> firedEvents;
    std::vector<Trace> traces;
    std::vector<Unanswered> unanswered;
    std::vector<AnswerCount> answers;
    std::vector<Name> names;
    std::string redisError; ///< The first error that a node met, if it was in this slice.
};

} // namespace cachestorm
