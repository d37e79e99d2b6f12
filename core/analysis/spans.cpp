#include "core/analysis/spans.h"

#include "core/analysis/ranges.h"

namespace cachestorm {

TimeRange LockSpan::extent() const {
    if (believed.from == believed.to) {
        return held;
    }
    return {std::min(believed.from, held.from), std::max(believed.to, held.to)};
}

std::uint32_t LockTrack::peakWaiters(TimeRange range) const {
    const auto samples = recordsIn(waiters, range, &WaiterSample::at);
    const auto first = static_cast<std::size_t>(samples.begin() - waiters.begin());
    const std::uint32_t before = first == 0 ? 0 : waiters[first - 1].last;
    return std::max(before,
                    static_cast<std::uint32_t>(waiterPeaks.peak(first, first + samples.size())));
}

std::uint32_t LockTrack::waitersAt(Time at) const {
    const auto after = std::ranges::upper_bound(waiters, at, {}, &WaiterSample::at);
    return after == waiters.begin() ? 0 : std::prev(after)->last;
}

Duration LockTrack::peakTtl(TimeRange range) const {
    const auto segments =
        recordsIn(ttl, range, [](const TtlSegment& segment) { return segment.during.from; });
    const auto first = static_cast<std::size_t>(segments.begin() - ttl.begin());
    Duration peak(ttlPeaks.peak(first, first + segments.size()));
    if (first > 0 && ttl[first - 1].during.to > range.from && ttl[first - 1].deadline != never) {
        peak = std::max(peak, ttl[first - 1].deadline - range.from);
    }
    return peak;
}

std::uint64_t ServerTrack::commands(TimeRange range) const {
    return commandTotals.growth(firstPeriodFrom(range.from, windowLength),
                                firstPeriodFrom(range.to, windowLength));
}

} // namespace cachestorm
