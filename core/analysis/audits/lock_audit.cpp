#include "core/analysis/audits/lock_audit.h"

#include "core/analysis/ranges.h"

#include <cassert>
#include <ranges>

namespace cachestorm {
namespace {

constexpr std::size_t untroubledKeysKept = 1024;

void joinGroup(TroubleGroup& group, const TroubleGroup& other) {
    const std::uint64_t repeats = group.repeats + other.repeats;
    if (std::tie(other.at, other.claim.holder) < std::tie(group.at, group.claim.holder)) {
        group = other;
    }
    group.repeats = repeats;
}

} // namespace

void LockAudit::take(const LockEvent& event) {
    m_ledger.take(event);
    if (event.kind == LockEventKind::Acquired) {
        m_acquired.add(event.at);
    } else if (event.kind == LockEventKind::Renewed) {
        m_renewals.add(event.at);
    } else if (event.kind == LockEventKind::Expiring) {
        m_sawSeparateExpire = true;
    }
}

void LockAudit::judgeOpen(Time now) {
    m_now = now;
    m_open = {};
    m_ledger.forEachOpen([&](const Claim& claim) {
        if (const std::int64_t troubles = judge(claim, now, m_open); troubles > 0) {
            m_open.scores[claim.key] += troubles;
        }
    });
}

void LockAudit::settled(const Claim& claim, Time now) {
    if (const std::int64_t troubles = judge(claim, now, m_settled); troubles > 0) {
        std::int64_t& score = m_settled.scores[claim.key];
        m_ranking.erase({-score, claim.key});
        score += troubles;
        m_ranking.emplace(-score, claim.key);
    }
}

void LockAudit::granted(Claim& claim, Time /*at*/, std::vector<Claim>& /*others*/) {
    if (m_firstKeys.size() < untroubledKeysKept || claim.key < *m_firstKeys.rbegin()) {
        m_firstKeys.insert(claim.key);
        if (m_firstKeys.size() > untroubledKeysKept) {
            m_firstKeys.erase(std::prev(m_firstKeys.end()));
        }
    }
}

std::int64_t LockAudit::judge(const Claim& claim, Time now, Verdicts& verdicts) const {
    const LockSpan span = claim.span(now);
    std::int64_t troubles = 0;
    const auto note = [&](FindingKind kind, Cause cause, Time at) {
        joinGroup(verdicts.groups[{kind, cause}], {claim, span, at, 1});
        ++troubles;
    };
    if (span.lost) {
        const Time at = std::clamp(span.held.to, span.believed.from,
                                   std::max(span.believed.from, span.believed.to));
        note(FindingKind::LockLost, causeOfLoss(claim, span, now), at);
        verdicts.losses.insert(std::ranges::upper_bound(verdicts.losses, at), at);
    }
    if (claim.rival && claim.rival->together.from < claim.rival->together.to) {
        note(FindingKind::Overlap, causeOfLoss(claim, span, now), claim.rival->together.from);
    }
    if (const auto deadlock = causeOfDeadlock(claim, span, now)) {
        note(FindingKind::Deadlock, deadlock->first, deadlock->second);
    }
    return troubles;
}

Cause LockAudit::causeOfLoss(const Claim& claim, const LockSpan& span, Time now) const {
    switch (span.end) {
    case LockEnd::Expired:
        break;
    case LockEnd::DeletedByOther:
        return Cause::UncheckedDelete;
    case LockEnd::Removed:
        return Cause::LockEvicted;
    case LockEnd::ServerLost:
        if (claim.quorum > 1) {
            return Cause::QuorumLost;
        }
        return m_faults.hadReplicas(span.held.to) ? Cause::LostInFailover : Cause::RedisDied;
    case LockEnd::StillHeld:
    case LockEnd::Released:
    case LockEnd::Unknown:
        return Cause::LockVanished;
    }
    const TimeRange unrenewed{claim.decidingTenure(now).confirmed, span.held.to};
    if (m_faults.find(Action::Pause, claim.node, unrenewed) != nullptr) {
        return Cause::HolderPaused;
    }
    if (m_faults.find(Action::Partition, claim.node, unrenewed) != nullptr) {
        return Cause::HolderPartitioned;
    }
    if (!claim.watched) {
        return claim.hungForGood && claim.hungAt < span.held.to ? Cause::HolderHung
                                                                : Cause::ShortLease;
    }
    return claim.renewalInDoubt ? Cause::RenewalFailed : Cause::RenewalLate;
}

std::optional<std::pair<Cause, Time>>
LockAudit::causeOfDeadlock(const Claim& claim, const LockSpan& span, Time now) const {
    if (claim.blockedSelfAt != never) {
        return {{Cause::NotReentrant, claim.blockedSelfAt}};
    }
    const Time hung = claim.hungForGood ? claim.hungAt : never;
    const Time left = std::min(hung, claim.abandoned ? claim.believed.to : never);
    const Cause notUnlocked = claim.unlockRefused ? Cause::WrongThreadUnlock : Cause::MissingUnlock;
    if (claim.isLocal()) {
        if (left >= span.held.to) {
            return {};
        }
        return {{claim.abandoned ? notUnlocked : Cause::HungInLocalLock, left}};
    }
    if (claim.lease != never) {
        if (left == never || claim.lastRenewal <= left) {
            return {};
        }
        return {{claim.abandoned ? notUnlocked : Cause::HungUnderWatchdog, left}};
    }
    Time gone = std::min(left, claim.crashedAt);
    if (const Tenure& tenure = claim.tenures[0];
        !claim.acquired() &&
        (claim.unheard ||
         m_faults.find(Action::Crash, claim.node, {tenure.asked, tenure.from}) != nullptr)) {
        gone = tenure.from;
    }
    if (gone >= span.held.to || gone > now || span.end == LockEnd::Released) {
        return {};
    }
    return {{Cause::NoLockTtl, gone}};
}

void LockAudit::overlapChanged(KeyId /*key*/, Time at, bool overlapping) {
    assert(overlapping || m_overlappingLocks > 0);
    if (overlapping && m_overlappingLocks++ == 0) {
        m_overlaps.push_back({{at, never}, overlapBefore(at)});
    } else if (!overlapping && --m_overlappingLocks == 0) {
        m_overlaps.back().during.to = at;
    }
}

void LockAudit::wrongDelete(const WrongDelete& wrong) {
    noteWrongDelete(m_wrongDeletes, wrong, &WrongDelete::mark);
}

std::size_t LockAudit::lost(TimeRange range) const {
    return recordsIn(m_settled.losses, range).size() + recordsIn(m_open.losses, range).size();
}

Duration LockAudit::overlapBefore(Time at) const {
    const auto after = std::ranges::upper_bound(
        m_overlaps, at, {}, [](const Overlap& overlap) { return overlap.during.from; });
    if (after == m_overlaps.begin()) {
        return {};
    }
    const auto& [during, before] = *std::prev(after);
    const Time end = during.to == never ? std::max(m_now, during.from) : during.to;
    return before + (std::min(at, end) - during.from);
}

Duration LockAudit::overlap(TimeRange range) const {
    return std::max(overlapBefore(range.to) - overlapBefore(range.from), Duration{});
}

TroubleGroups LockAudit::troubles() const {
    TroubleGroups all = m_settled.groups;
    for (const auto& [cause, group] : m_open.groups) {
        joinGroup(all[cause], group);
    }
    return all;
}

std::vector<KeyId> LockAudit::troubledKeys(std::size_t most) const {
    const auto count =
        static_cast<std::ptrdiff_t>(std::min(most, m_ranking.size() + m_firstKeys.size()));
    std::unordered_map<KeyId, std::int64_t> scores = m_open.scores;
    for (const auto& [score, key] : m_ranking | std::views::take(count)) {
        scores.try_emplace(key);
    }
    for (const KeyId key : m_firstKeys | std::views::take(count)) {
        scores.try_emplace(key);
    }
    std::vector<std::pair<std::int64_t, KeyId>> ranked;
    ranked.reserve(scores.size());
    for (const auto& [key, score] : scores) {
        const auto settledScore = m_settled.scores.find(key);
        ranked.emplace_back(
            -score - (settledScore == m_settled.scores.end() ? 0 : settledScore->second), key);
    }
    std::ranges::sort(ranked);
    std::vector<KeyId> keys(std::min(most, ranked.size()));
    std::ranges::copy_n(std::views::values(ranked).begin(), std::ssize(keys), keys.begin());
    return keys;
}

} // namespace cachestorm
