#include "core/analysis/audits/claim.h"

#include <algorithm>

namespace cachestorm {
namespace {

bool isProvenLost(const Claim& claim, const Tenure& tenure, const LockSpan& span) {
    if (!claim.acquired() || span.end == LockEnd::StillHeld || span.end == LockEnd::Released) {
        return false;
    }
    if (tenure.ended == never && claim.renewalInDoubt) {
        return false;
    }
    if (span.held.to < span.believed.to) {
        return true;
    }
    // It let go while the end was in doubt, and learnt that the key had gone.
    const bool endedInDoubt =
        span.end == LockEnd::Unknown ||
        (span.end == LockEnd::Expired && tenure.earliestDeadline <= span.believed.to);
    return tenure.foundGone && endedInDoubt && !span.crashed && !span.abandoned;
}

} // namespace

Time Tenure::goneBy(Time now) const {
    if (!began()) {
        return Time{};
    }
    return ended != never || latestDeadline > now ? ended : latestDeadline;
}

const Tenure& Claim::decidingTenure(Time now) const {
    if (quorum <= 1) {
        return tenures[0];
    }
    std::array<std::pair<Time, std::size_t>, redlockServers> ends;
    for (std::size_t site = 0; site < ends.size(); ++site) {
        ends[site] = {tenures[site].goneBy(now), site};
    }
    std::ranges::sort(ends, std::greater());
    return tenures[ends[quorum - 1U].second];
}

Time Claim::deadline() const {
    std::array<Time, redlockServers> deadlines{};
    std::ranges::transform(tenures, deadlines.begin(), [](const Tenure& tenure) {
        return tenure.isOpen() ? tenure.latestDeadline : Time{};
    });
    if (quorum <= 1) {
        return deadlines[0];
    }
    std::ranges::sort(deadlines, std::greater());
    return deadlines[quorum - 1U];
}

LockSpan Claim::span(Time now) const {
    LockSpan result{.believed = acquired() ? believed : TimeRange{heldFrom, heldFrom},
                    .held = {heldFrom, never},
                    .request = request,
                    .holder = holder,
                    .renewals = renewals,
                    .node = node,
                    .crashed = crashedAt != never,
                    .abandoned = abandoned};
    if (isLocal()) {
        result.held.to = abandoned ? crashedAt : believed.to;
        if (result.held.to != never) {
            result.end = result.crashed ? LockEnd::Removed : LockEnd::Released;
        }
        return result;
    }
    const Tenure& tenure = decidingTenure(now);
    result.held.to = std::max(tenure.goneBy(now), heldFrom);
    if (!tenure.began()) {
        result.end = LockEnd::Unknown;
        return result;
    }
    if (result.held.to != never) {
        result.end = tenure.isOpen() ? LockEnd::Expired : tenure.end;
    }
    result.lost = isProvenLost(*this, tenure, result);
    return result;
}

} // namespace cachestorm
