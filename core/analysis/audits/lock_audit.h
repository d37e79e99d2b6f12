#pragma once

#include "core/analysis/audits/ownership_tracker.h"
#include "core/analysis/audits/running_total.h"
#include "core/analysis/finding.h"

#include <map>
#include <set>

namespace cachestorm {

/// The grants that went wrong for one reason, and the first of them.
struct TroubleGroup {
    Acquisition acquisition;
    LockSpan span;
    Time at = never;
    std::uint64_t repeats = 0;
    /// The longest that one of them believed in its lock; `never` if one hung for good.
    Duration longest{};
};

using TroubleGroups = std::map<std::pair<FindingKind, Cause>, TroubleGroup>;

/// The numbers and troubles of all of a variant's locks.
class LockAudit : private LockObserver {
public:
    LockAudit(const HistoryHeader& header, const EventLog& events)
        : m_events(events), m_ownership(header, events, *this) {}
    LockAudit(const LockAudit&) = delete;
    LockAudit& operator=(const LockAudit&) = delete;

    void take(const LockEvent& event);
    void take(const FiredEvent& firedEvent) { m_ownership.take(firedEvent); }
    /// Judges the grants that are still open, in place of the last such judgement.
    void judgeOpen(Time now);

    [[nodiscard]] const OwnershipTracker& ownership() const { return m_ownership; }
    [[nodiscard]] std::int64_t acquired(TimeRange range) const { return m_acquired.sum(range); }
    [[nodiscard]] std::int64_t renewals(TimeRange range) const { return m_renewals.sum(range); }
    [[nodiscard]] std::size_t lost(TimeRange range) const;
    [[nodiscard]] Duration overlap(TimeRange range) const;
    [[nodiscard]] const std::vector<WrongDelete>& wrongDeletes() const { return m_wrongDeletes; }
    /// Whether any lock got its TTL from a second command.
    [[nodiscard]] bool sawSeparateExpire() const { return m_sawSeparateExpire; }
    /// The longest that a holder has worked under a lock before it unlocked.
    [[nodiscard]] Duration longestWork() const { return m_longestWork; }
    [[nodiscard]] TroubleGroups troubles() const;
    [[nodiscard]] std::vector<KeyId> troubledKeys(std::size_t most) const;

private:
    struct Verdicts {
        TroubleGroups groups;
        std::vector<Time> losses; ///< In order.
        std::unordered_map<KeyId, std::int64_t> scores;
    };
    struct Overlap {
        TimeRange during;
        Duration before{}; ///< The length of all earlier ones.
    };

    void granted(Acquisition& acquisition, Time at, std::vector<Acquisition>& others) override;
    void settled(const Acquisition& acquisition, Time now) override;
    void overlapChanged(KeyId key, Time at, bool overlapping) override;
    void wrongDelete(const WrongDelete& wrong) override;

    /// Returns how many things went wrong.
    std::int64_t judge(const Acquisition& acquisition, Time now, Verdicts& verdicts) const;
    [[nodiscard]] Cause causeOfLoss(const Acquisition& acquisition, const LockSpan& span,
                                    Time now) const;
    [[nodiscard]] std::optional<std::pair<Cause, Time>>
    causeOfDeadlock(const Acquisition& acquisition, const LockSpan& span, Time now) const;
    [[nodiscard]] Duration overlapBefore(Time at) const;

    const EventLog& m_events;
    OwnershipTracker m_ownership;
    Time m_now{};
    Duration m_longestWork{};
    RunningTotal m_acquired;
    RunningTotal m_renewals;
    Verdicts m_settled;
    Verdicts m_open;
    std::set<std::pair<std::int64_t, KeyId>> m_ranking; ///< By settled score, negated.
    std::set<KeyId> m_firstKeys;                        ///< The lowest ids are the hottest.
    std::vector<Overlap> m_overlaps;
    std::size_t m_overlappingLocks = 0;
    bool m_sawSeparateExpire = false;
    std::vector<WrongDelete> m_wrongDeletes;
};

} // namespace cachestorm
