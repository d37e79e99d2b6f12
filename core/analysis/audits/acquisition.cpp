#include "core/analysis/audits/acquisition.h"

#include <algorithm>

namespace cachestorm {
namespace {

bool isProvenLost(const Acquisition& acquisition, const StoredKey& stored, const LockSpan& span) {
    if (!acquisition.acquired() || span.end == LockEnd::StillHeld ||
        span.end == LockEnd::Released) {
        return false;
    }
    if (stored.ended == never && acquisition.renewalInDoubt) {
        return false;
    }
    if (span.held.to < span.believed.to) {
        return true;
    }
    // The holder unlocked while the key's end was in doubt, and learnt that the key had gone.
    const bool endedInDoubt =
        span.end == LockEnd::Unknown ||
        (span.end == LockEnd::Expired && stored.earliestDeadline <= span.believed.to);
    return stored.foundGone && endedInDoubt && !span.crashed && !span.abandoned;
}

} // namespace

Time StoredKey::goneBy(Time now) const {
    if (!began()) {
        return Time{};
    }
    return ended != never || latestDeadline > now ? ended : latestDeadline;
}

const StoredKey& Acquisition::decidingKey(Time now) const {
    if (quorum <= 1) {
        return storedKeys[0];
    }
    std::array<std::pair<Time, std::size_t>, redlockServers> ends;
    for (std::size_t site = 0; site < ends.size(); ++site) {
        ends[site] = {storedKeys[site].goneBy(now), site};
    }
    std::ranges::sort(ends, std::greater());
    return storedKeys[ends[quorum - 1U].second];
}

Time Acquisition::deadline() const {
    std::array<Time, redlockServers> deadlines{};
    std::ranges::transform(storedKeys, deadlines.begin(), [](const StoredKey& stored) {
        return stored.isOpen() ? stored.latestDeadline : Time{};
    });
    if (quorum <= 1) {
        return deadlines[0];
    }
    std::ranges::sort(deadlines, std::greater());
    return deadlines[quorum - 1U];
}

LockSpan Acquisition::span(Time now) const {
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
    const StoredKey& stored = decidingKey(now);
    result.held.to = std::max(stored.goneBy(now), heldFrom);
    if (!stored.began()) {
        result.end = LockEnd::Unknown;
        return result;
    }
    if (result.held.to != never) {
        result.end = stored.isOpen() ? LockEnd::Expired : stored.end;
    }
    result.lost = isProvenLost(*this, stored, result);
    return result;
}

} // namespace cachestorm
