#include "ui/session/moments.h"

namespace cachestorm {
namespace {

void visitMoments(const Analysis& variant, KeyId key, const std::function<void(Time)>& visit) {
    for (const EventSpan& fault : variant.eventSpans()) {
        visit(fault.firedEvent.at);
        visit(fault.during.to);
    }
    for (const Finding& finding : variant.findings()) {
        visit(finding.at);
    }
    for (const DataEvent& change : variant.history().data()) {
        if (change.key == key) {
            visit(change.at);
        }
    }
    for (const auto& lane : variant.lockTrack(key).lanes) {
        for (const LockSpan& span : lane) {
            visit(span.extent().from);
            visit(span.extent().to);
            if (span.lost) {
                visit(span.held.to);
            }
        }
    }
}

} // namespace

std::optional<Time> nextMoment(const Run& run, std::optional<KeyId> key, Time from,
                               Towards direction) {
    // Variants do the same thing within a millisecond of each other, which is one step.
    constexpr Duration least = std::chrono::milliseconds(1);
    const int sign = direction == Towards::End ? 1 : -1;
    const Time end = run.end();
    const KeyId followed = key.value_or(run.mostTroubledKey().value_or(KeyId::Hot));
    std::optional<Time> nearest;
    for (const Analysis& variant : run.variants()) {
        visitMoments(variant, followed, [&](Time at) {
            if (at <= end && sign * (at - from) >= least &&
                (!nearest || sign * at < sign * *nearest)) {
                nearest = at;
            }
        });
    }
    return nearest;
}

} // namespace cachestorm
