#pragma once

#include "core/history/history.h"

namespace cachestorm {

/// What has to be found by walking along the buckets and windows.
class SeriesAudit {
public:
    /// Stretches in which some node had no free thread.
    struct Exhaustion {
        TimeRange first;
        std::uint64_t repeats = 0;
    };

    explicit SeriesAudit(const History& history) : m_history(history) {}

    void update();

    /// Queries a second in the busiest 100 ms.
    [[nodiscard]] double queryRatePeak(TimeRange range) const;
    [[nodiscard]] Duration worstP99(TimeRange range) const;
    [[nodiscard]] const Exhaustion& exhaustion() const { return m_exhaustion; }

private:
    [[nodiscard]] std::uint64_t queriesOfSpanFrom(std::size_t bucket) const;
    void findExhaustion();

    const History& m_history;
    PeakColumn m_queries; ///< In the 100 ms from each bucket.
    PeakColumn m_p99s;    ///< Microseconds, for each whole second.
    std::size_t m_scanned = 0;
    std::size_t m_exhaustedBuckets = 0;
    Exhaustion m_exhaustion;
};

/// Of every outcome.
Distribution latencyOf(const History& history, TimeRange range);

} // namespace cachestorm
