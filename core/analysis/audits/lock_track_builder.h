#pragma once

#include "core/analysis/audits/ownership_tracker.h"
#include "core/history/cursor.h"

namespace cachestorm {

/// Keeps one key's track up to date. It replays the history for that key alone, so a key that
/// nobody looks at costs no memory.
class LockTrackBuilder : private LockObserver {
public:
    LockTrackBuilder(KeyId key, const History& history, const EventLog& events);
    LockTrackBuilder(const LockTrackBuilder&) = delete;
    LockTrackBuilder& operator=(const LockTrackBuilder&) = delete;

    void update();
    [[nodiscard]] const LockTrack& track() const { return m_track; }

private:
    void granted(Acquisition& acquisition, Time at, std::vector<Acquisition>& others) override;
    void settled(const Acquisition& acquisition, Time now) override;
    void overlapChanged(KeyId key, Time at, bool overlapping) override;
    void wrongDelete(const WrongDelete& wrong) override;

    void take(const LockEvent& event);
    void take(const FiredEvent& firedEvent) { m_ownership.take(firedEvent); }
    void place(Acquisition& acquisition, Time at, const std::vector<Acquisition>& others);
    /// Returns when the holder only believed, if ever.
    std::optional<TimeRange> show(const Acquisition& acquisition, Time now);

    KeyId m_key;
    const History& m_history;
    OwnershipTracker m_ownership;
    Cursor<LockEvent> m_events;
    Cursor<FiredEvent> m_firedEvents;
    Cursor<WaiterSample> m_waiters;
    LockTrack m_track;
    std::vector<TimeRange> m_settledBeliefs; ///< `onlyBelieved`, less what may still change.
    std::size_t m_sharedBeliefs = 0;         ///< How many of the first are the same in both.
};

} // namespace cachestorm
