#pragma once

#include "core/analysis/audits/ownership_tracker.h"
#include "core/analysis/audits/running_total.h"
#include "core/analysis/cause.h"

#include <bitset>
#include <map>
#include <set>
#include <unordered_map>

namespace cachestorm {

/// Whether a writer stored its own new version.
inline bool isWritersFill(const DataEvent& fill) {
    return fill.node == NodeId::None && fill.request == RequestId::None;
}

/// Follows writes, and the old versions that outlived them.
class StaleAudit {
public:
    struct WindowGroup {
        Time at = never;
        StaleWindow longest;
        DataEvent refill; ///< The fill or the replica's read that kept the old version alive.
        NodeId copyOn{};  ///< For the causes that lie in a local copy.
        std::uint64_t windows = 0;
    };

    StaleAudit(const History& history, const OwnershipTracker& locks)
        : m_history(history), m_locks(locks) {}

    void take(const LockEvent& event);
    void take(const DataEvent& event);
    /// Must be given all the stale answers in order, each after the writes that came before it.
    void take(const StaleAnswers& answers);

    [[nodiscard]] const StaleTrack& track() const { return m_track; }
    [[nodiscard]] Duration longestWindow(TimeRange range) const;
    [[nodiscard]] std::int64_t lostUpdates(TimeRange range) const {
        return m_lostUpdates.sum(range);
    }
    [[nodiscard]] std::uint64_t increments() const { return m_increments; }
    /// Those that were written by a request that did not hold the lock by then.
    [[nodiscard]] std::uint64_t unlockedIncrements() const { return m_unlockedIncrements; }
    [[nodiscard]] const std::map<Cause, WindowGroup>& groups() const { return m_groups; }
    [[nodiscard]] const std::optional<DataEvent>& firstOverwrite() const {
        return m_firstOverwrite;
    }
    [[nodiscard]] const std::optional<DataEvent>& firstLostUpdate() const {
        return m_firstLostUpdate;
    }
    /// When `version` of the row stopped being the newest.
    [[nodiscard]] std::optional<Time> outdatedAt(KeyId key, std::uint32_t version) const;

private:
    /// A version of a row that was filled or served after it was outdated.
    struct Outdated {
        std::optional<DataEvent> refill;
        Time lastRefill{};
        std::optional<DataEvent> replicaRead;
        std::optional<Cause>
            writersDelay;  ///< Why the write that outdated it did not invalidate at once.
        Time told = never; ///< When the cache was told of that write, or a little later.
        std::optional<std::size_t> lane;
        Time from{};
        std::bitset<countOf<Cause>> causes; ///< Those that it was counted under.
    };

    /// When the cache was last told of a change to one row.
    struct Invalidation {
        Time sent = Time::min();
        Time markedExpired = Time::min();
        Time sentBeforeCommit = Time::min();
        DataEvent fillSince; ///< The last after `sentBeforeCommit`.
        Time broadcast = Time::min();
        std::map<NodeId, Time> heard;
    };

    StaleWindow takeFromLane(const Outdated& outdated, const StaleAnswers& answers);
    std::size_t putInLane(const StaleWindow& window, std::size_t firstLane);
    void takeFill(const DataEvent& event);
    void takeIncrement(const DataEvent& event);
    /// Why Redis, or the database itself, gave the old version. None if the invalidation did its
    /// job.
    [[nodiscard]] static std::optional<Cause> causeInRedis(const Outdated& outdated,
                                                           const Invalidation& invalidation,
                                                           const StaleWindow& window);
    [[nodiscard]] static Cause causeInLocalCopy(const Invalidation& invalidation, Time since,
                                                NodeId node);
    void explain(Outdated& outdated, const StaleWindow& window, NodeId copyOn);

    const History& m_history;
    const OwnershipTracker& m_locks;
    std::unordered_map<KeyId, Invalidation> m_invalidations;
    StaleTrack m_track;
    std::unordered_map<KeyId, std::vector<std::uint32_t>> m_writesOfKey; ///< Indices of writes.
    std::map<std::pair<KeyId, std::uint32_t>, Outdated> m_outdated;
    PeakColumn m_ages; ///< Microseconds from the commit, for each of the history's StaleAnswers.
    std::map<Cause, WindowGroup> m_groups;
    std::optional<DataEvent> m_firstOverwrite;
    std::optional<DataEvent> m_firstLostUpdate;
    RunningTotal m_lostUpdates;
    /// Who unlocked in the latest instant. On the virtual clock a commit shares that instant with
    /// the unlock that follows it.
    std::set<RequestId> m_justUnlocked;
    Time m_lastUnlock = never;
    std::uint64_t m_increments = 0;
    std::uint64_t m_unlockedIncrements = 0;
};

} // namespace cachestorm
