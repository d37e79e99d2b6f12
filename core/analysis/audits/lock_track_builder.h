#pragma once

#include "core/analysis/audits/lock_ledger.h"
#include "core/history/cursor.h"

namespace cachestorm {

/// Keeps one key's track up to date. It replays the history for that key alone, so a key that
/// nobody looks at costs no memory.
class LockTrackBuilder : private LockObserver {
public:
    LockTrackBuilder(KeyId key, const History& history, const FaultLog& faults);
    LockTrackBuilder(const LockTrackBuilder&) = delete;
    LockTrackBuilder& operator=(const LockTrackBuilder&) = delete;

    void update();
    [[nodiscard]] const LockTrack& track() const { return m_track; }

private:
    void granted(Claim& claim, Time at, std::vector<Claim>& others) override;
    void settled(const Claim& claim, Time now) override;
    void overlapChanged(KeyId key, Time at, bool overlapping) override;
    void wrongDelete(const WrongDelete& wrong) override;

    void take(const LockEvent& event);
    void take(const Occurrence& occurrence) { m_ledger.take(occurrence); }
    void place(Claim& claim, Time at, const std::vector<Claim>& others);
    /// Returns when the holder only believed, if ever.
    std::optional<TimeRange> show(const Claim& claim, Time now);

    KeyId m_key;
    const History& m_history;
    LockLedger m_ledger;
    Cursor<LockEvent> m_events;
    Cursor<Occurrence> m_occurrences;
    Cursor<WaiterSample> m_waiters;
    LockTrack m_track;
    std::vector<TimeRange> m_settledBeliefs; ///< `onlyBelieved`, less what may still change.
    std::size_t m_sharedBeliefs = 0;         ///< How many of the first are the same in both.
};

} // namespace cachestorm
