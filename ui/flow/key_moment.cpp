#include "ui/flow/flow_diagram.h"

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

constexpr std::array crowdGauges{Gauge::DbInFlight, Gauge::AwaitingConnection, Gauge::Waiting,
                                 Gauge::Queued};

/// When the gauge first peaks, or just before if it falls within that millisecond.
Time momentOfPeak(const History& history, Gauge gauge) {
    const std::uint32_t peak = history.peak(gauge);
    const auto buckets = std::views::iota(Duration::rep{0}, (history.end() / bucketLength) + 1);
    const auto reached = std::ranges::partition_point(buckets, [&](Duration::rep bucket) {
        return history.peak(gauge, {Time{}, (bucket + 1) * bucketLength}) < peak;
    });
    const Time at = (reached - buckets.begin()) * bucketLength;
    const Time before = std::max(at - bucketLength, Time{});
    return history.level(gauge, before) > history.level(gauge, at) ? before : at;
}

std::optional<Time> momentOfFinding(const Run& run, FindingKind kind) {
    for (const Analysis& variant : run.variants()) {
        const auto found = std::ranges::find(variant.findings(), kind, &Finding::kind);
        if (found != variant.findings().end()) {
            return kind == FindingKind::StaleWindow
                       ? found->evidence.from + (found->evidence.length() / 2)
                       : found->at + bucketLength;
        }
    }
    return std::nullopt;
}

} // namespace

std::uint32_t largestCrowd(const Run& run) {
    std::uint32_t crowd = 0;
    for (const Analysis& variant : run.variants()) {
        for (const Gauge gauge : crowdGauges) {
            crowd = std::max(crowd, variant.history().peak(gauge));
        }
    }
    return crowd;
}

Time keyMomentOf(const Run& run) {
    for (const FindingKind kind : {FindingKind::Overlap, FindingKind::WrongDelete}) {
        if (const auto at = momentOfFinding(run, kind)) {
            return *at;
        }
    }
    const std::uint32_t crowd = largestCrowd(run);
    if (const auto stale = momentOfFinding(run, FindingKind::StaleWindow); stale && crowd <= 1) {
        return *stale;
    }
    for (const Analysis& variant : run.variants()) {
        for (const Gauge gauge : crowdGauges) {
            if (crowd > 0 && variant.history().peak(gauge) == crowd) {
                return momentOfPeak(variant.history(), gauge);
            }
        }
    }
    return run.end();
}

} // namespace cachestorm
