#include "ui/inspector/trace_search.h"

#include "core/analysis/ranges.h"

#include <algorithm>

namespace cachestorm {

std::vector<std::size_t> tracesBehind(const Analysis& analysis, const Pick& pick) {
    std::vector<std::size_t> found;
    const auto take = [&found](const std::vector<std::size_t>& indices) {
        for (const std::size_t index : indices) {
            if (found.size() < mostInspected && std::ranges::find(found, index) == found.end()) {
                found.push_back(index);
            }
        }
    };
    const auto takeNear = [&](Duration reach, KeyId key) {
        take(analysis.tracesIn({pick.at - reach, pick.at + reach}, key, mostInspected));
    };

    take(analysis.tracesOf(pick.request));
    // Redisson's waiters all hold the lock in the end, so having held it says too little.
    for (const LockSpan& span : lockSpansIn(analysis.lockTrack(pick.key), {pick.at, pick.at})) {
        take(analysis.tracesOf(span.request));
    }
    takeNear(std::chrono::milliseconds(1), pick.key);
    if (found.empty()) {
        takeNear(std::chrono::milliseconds(50), pick.key);
    }
    if (found.empty()) {
        takeNear(std::chrono::milliseconds(50), KeyId::Global);
    }
    return found;
}

std::optional<std::size_t> traceAt(const History& history, const std::vector<std::size_t>& indices,
                                   Time at) {
    const auto found = std::ranges::find_if(indices, [&](std::size_t index) {
        const TraceSummary& summary = history.traces()[index];
        return TimeRange{summary.start, summary.end}.contains(at);
    });
    if (found != indices.end()) {
        return *found;
    }
    if (indices.empty()) {
        return std::nullopt;
    }
    // A write's mark stands at its commit, so a click on it often falls just after its end.
    const std::size_t nearest = std::ranges::min(indices, {}, [&](std::size_t index) {
        const TraceSummary& summary = history.traces()[index];
        return at < summary.start ? summary.start - at : at - summary.end;
    });
    return history.traces()[nearest].isWrite() ? nearest : indices.front();
}

std::optional<std::size_t> traceRowAt(const std::vector<TraceRow>& rows, Time at) {
    std::optional<std::size_t> begun;
    std::optional<std::size_t> underWay;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].start <= at) {
            begun = row;
            if (at < rows[row].end) {
                underWay = row;
            }
        }
    }
    return underWay ? underWay : begun;
}

std::vector<LockSpan> lockSpansIn(const LockTrack& track, TimeRange range) {
    std::vector<LockSpan> found;
    for (const auto& lane : track.lanes) {
        std::ranges::copy(spansIn(lane, range, &LockSpan::extent), std::back_inserter(found));
    }
    return found;
}

} // namespace cachestorm
