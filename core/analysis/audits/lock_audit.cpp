#include "core/analysis/audits/lock_audit.h"

#include "core/analysis/ranges.h"

#include <cassert>
#include <ranges>

namespace cachestorm {
namespace {

constexpr std::size_t untroubledKeysKept = 1024;

void joinGroup(TroubleGroup& group, const TroubleGroup& other) {
    const std::uint64_t repeats = group.repeats + other.repeats;
    const Duration longest = std::max(group.longest, other.longest);
    if (std::tie(other.at, other.acquisition.holder) <
        std::tie(group.at, group.acquisition.holder)) {
        group = other;
    }
    group.repeats = repeats;
    group.longest = longest;
}

} // namespace

void LockAudit::take(const LockEvent& event) {
    m_ownership.take(event);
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
    m_ownership.forEachOpen([&](const Acquisition& acquisition) {
        if (const std::int64_t troubles = judge(acquisition, now, m_open); troubles > 0) {
            m_open.scores[acquisition.key] += troubles;
        }
    });
}

void LockAudit::settled(const Acquisition& acquisition, Time now) {
    if (acquisition.acquired() && !acquisition.believes()) {
        m_longestWork = std::max(m_longestWork, acquisition.believed.length());
    }
    if (const std::int64_t troubles = judge(acquisition, now, m_settled); troubles > 0) {
        std::int64_t& score = m_settled.scores[acquisition.key];
        m_ranking.erase({-score, acquisition.key});
        score += troubles;
        m_ranking.emplace(-score, acquisition.key);
    }
}

void LockAudit::granted(Acquisition& acquisition, Time /*at*/,
                        std::vector<Acquisition>& /*others*/) {
    if (m_firstKeys.size() < untroubledKeysKept || acquisition.key < *m_firstKeys.rbegin()) {
        m_firstKeys.insert(acquisition.key);
        if (m_firstKeys.size() > untroubledKeysKept) {
            m_firstKeys.erase(std::prev(m_firstKeys.end()));
        }
    }
}

std::int64_t LockAudit::judge(const Acquisition& acquisition, Time now, Verdicts& verdicts) const {
    const LockSpan span = acquisition.span(now);
    std::int64_t troubles = 0;
    const auto note = [&](FindingKind kind, Cause cause, Time at) {
        const Duration worked =
            acquisition.hungForGood ? never : std::min(span.believed.to, now) - span.believed.from;
        joinGroup(verdicts.groups[{kind, cause}], {acquisition, span, at, 1, worked});
        ++troubles;
    };
    if (span.lost) {
        const Time at = std::clamp(span.held.to, span.believed.from,
                                   std::max(span.believed.from, span.believed.to));
        note(FindingKind::LockLost, causeOfLoss(acquisition, span, now), at);
        verdicts.losses.insert(std::ranges::upper_bound(verdicts.losses, at), at);
    }
    if (acquisition.rival && acquisition.rival->together.from < acquisition.rival->together.to) {
        note(FindingKind::Overlap,
             acquisition.rival->reentered || acquisition.reentered
                 ? Cause::ThreadReentered
                 : causeOfLoss(acquisition, span, now),
             acquisition.rival->together.from);
    }
    if (const auto deadlock = causeOfDeadlock(acquisition, span, now);
        deadlock && acquisition.isGrant()) {
        note(FindingKind::Deadlock, deadlock->first, deadlock->second);
    }
    return troubles;
}

Cause LockAudit::causeOfLoss(const Acquisition& acquisition, const LockSpan& span, Time now) const {
    switch (span.end) {
    case LockEnd::Expired:
        break;
    case LockEnd::DeletedByOther:
        return acquisition.deletedByLoser ? Cause::LoserUnlocked : Cause::UncheckedDelete;
    case LockEnd::Removed:
        return Cause::LockEvicted;
    case LockEnd::ServerLost:
        if (acquisition.quorum > 1) {
            return Cause::QuorumLost;
        }
        return m_events.hadReplicas(span.held.to) ? Cause::LostInFailover : Cause::RedisDied;
    case LockEnd::StillHeld:
    case LockEnd::Released:
    case LockEnd::Unknown:
        return Cause::LockVanished;
    }
    const TimeRange unrenewed{acquisition.decidingKey(now).confirmed, span.held.to};
    if (m_events.find(EventKind::Pause, acquisition.node, unrenewed) != nullptr) {
        return Cause::HolderPaused;
    }
    if (m_events.find(EventKind::Partition, acquisition.node, unrenewed) != nullptr) {
        return Cause::HolderPartitioned;
    }
    if (!acquisition.watched) {
        if (acquisition.hungAt < span.held.to) {
            return Cause::HolderHung;
        }
        const auto [queuedAt, takenUp] = acquisition.queued;
        const bool mostlyQueued =
            queuedAt != never &&
            2 * (std::min(takenUp, span.held.to) - queuedAt) > span.held.length();
        return mostlyQueued ? Cause::RebuildQueued : Cause::ShortLease;
    }
    return acquisition.renewalInDoubt ? Cause::RenewalFailed : Cause::RenewalLate;
}

std::optional<std::pair<Cause, Time>>
LockAudit::causeOfDeadlock(const Acquisition& acquisition, const LockSpan& span, Time now) const {
    if (acquisition.blockedSelfAt != never) {
        return {{Cause::NotReentrant, acquisition.blockedSelfAt}};
    }
    const Time hung = acquisition.hungForGood ? acquisition.hungAt : never;
    const Time left = std::min(hung, acquisition.abandoned ? acquisition.believed.to : never);
    const Cause notUnlocked =
        acquisition.unlockRefused ? Cause::WrongThreadUnlock : Cause::MissingUnlock;
    if (acquisition.isLocal()) {
        if (left >= span.held.to) {
            return {};
        }
        return {{acquisition.abandoned ? notUnlocked : Cause::HungInLocalLock, left}};
    }
    if (acquisition.lease != never) {
        if (left == never || acquisition.lastRenewal <= left) {
            return {};
        }
        return {{acquisition.abandoned ? notUnlocked : Cause::HungUnderWatchdog, left}};
    }
    Time gone = std::min(left, acquisition.crashedAt);
    if (const StoredKey& stored = acquisition.storedKeys[0];
        !acquisition.acquired() &&
        (acquisition.unheard || m_events.find(EventKind::Crash, acquisition.node,
                                              {stored.asked, stored.from}) != nullptr)) {
        gone = stored.from;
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
