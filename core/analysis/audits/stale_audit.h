#pragma once

#include "core/analysis/audits/fault_log.h"
#include "core/analysis/audits/tally.h"

#include <map>
#include <unordered_map>

namespace cachestorm {

/// Why an old version was still served.
enum class Staleness : std::uint8_t {
    NotInvalidated,
    Refilled, ///< A load that read the row before the write filled the cache after it.
    Rebuilding,
    InFlight,
};

/// Follows writes, and the old versions that outlived them.
class StaleAudit {
public:
    struct WindowGroup {
        Time at = never;
        StaleWindow longest;
        DataEvent refill; ///< For Staleness::Refilled.
        std::uint64_t windows = 0;
    };

    StaleAudit(const History& history, const FaultLog& faults)
        : m_history(history), m_faults(faults) {}

    void take(const DataEvent& event);
    /// Every one of the history's, in order, after the writes before it.
    void take(const StaleAnswers& answers);

    [[nodiscard]] const StaleTrack& track() const { return m_track; }
    [[nodiscard]] Duration longestWindow(TimeRange range) const;
    [[nodiscard]] std::int64_t lostUpdates(TimeRange range) const {
        return m_lostUpdates.sum(range);
    }
    [[nodiscard]] std::uint64_t increments() const { return m_increments; }
    [[nodiscard]] const std::map<Staleness, WindowGroup>& groups() const { return m_groups; }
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
        std::optional<std::size_t> lane;
        Time from{};
        std::uint8_t causes = 0; ///< A bit for each Staleness that it was counted under.
    };

    StaleWindow takeFromLane(const Outdated& outdated, const StaleAnswers& answers);
    std::size_t putInLane(const StaleWindow& window, std::size_t firstLane);
    void explain(Outdated& outdated, const StaleWindow& window);

    const History& m_history;
    const FaultLog& m_faults;
    StaleTrack m_track;
    std::unordered_map<KeyId, std::vector<std::uint32_t>> m_writesOfKey; ///< Indices of writes.
    std::map<std::pair<KeyId, std::uint32_t>, Outdated> m_outdated;
    PeakColumn m_ages; ///< Microseconds from the commit, for each of the history's StaleAnswers.
    std::map<Staleness, WindowGroup> m_groups;
    std::optional<DataEvent> m_firstOverwrite;
    std::optional<DataEvent> m_firstLostUpdate;
    Tally m_lostUpdates;
    std::uint64_t m_increments = 0;
};

} // namespace cachestorm
