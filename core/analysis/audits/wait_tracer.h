#pragma once

#include "core/analysis/audits/ownership_tracker.h"
#include "core/analysis/cause.h"
#include "core/history/cursor.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace cachestorm {

/// Finds out why a wait for a lock ended with no grant. It follows the locks for itself, and only
/// as far as it is asked about, so a run in which nobody gives up pays nothing.
class WaitTracer : private LockObserver {
public:
    WaitTracer(const History& history, const EventLog& events);
    WaitTracer(const WaitTracer&) = delete;
    WaitTracer& operator=(const WaitTracer&) = delete;

    /// Ask in the order in which the waits ended.
    RootCause trace(KeyId key, NodeId node, TimeRange wait);

private:
    /// What the latest holders of one lock did.
    struct Turns {
        Time touched{};
        RootCause lastHolder; ///< As if it had merely been slow.
        Time lastRelease = Time::min();
        std::optional<RootCause> setback; ///< Why a holder's turn did not help the waiters.
        Time setbackAt{};
        bool setbackOfHolder = false; ///< It ended with that holder's grant, unlike a failed load.
        QueryEvent lastQuery;         ///< As sent.
        Time filled = Time::min();
        std::map<NodeId, Time> missedUnlocks; ///< The last message that each node did not get.
    };

    void granted(Acquisition& /*acquisition*/, Time /*at*/,
                 std::vector<Acquisition>& /*others*/) override {}
    void settled(const Acquisition& acquisition, Time now) override;
    void overlapChanged(KeyId /*key*/, Time /*at*/, bool /*overlapping*/) override {}
    void wrongDelete(const WrongDelete& /*wrong*/) override {}

    void advanceTo(Time until);
    void take(const LockEvent& event);
    void take(const QueryEvent& event);
    void take(const DataEvent& event);
    Turns& turnsOf(KeyId key, Time at);
    void noteSetback(RootCause setback, Time at);
    [[nodiscard]] const Acquisition* longestHolder(KeyId key, NodeId node, TimeRange wait) const;
    /// None for a holder that was simply at work.
    [[nodiscard]] std::optional<RootCause> troubleOf(const Acquisition& holder,
                                                     TimeRange wait) const;
    [[nodiscard]] std::optional<RootCause> faultOf(const Acquisition& holder, TimeRange wait) const;
    RootCause explain(KeyId key, NodeId node, TimeRange wait);
    RootCause explainByTurns(const Acquisition* holder, KeyId key, TimeRange wait);

    const History& m_history;
    const EventLog& m_events;
    OwnershipTracker m_ownership;
    Cursor<FiredEvent> m_firedEvents;
    Cursor<LockEvent> m_lockEvents;
    Cursor<QueryEvent> m_queries;
    Cursor<DataEvent> m_data;
    std::unordered_map<KeyId, Turns> m_turns; ///< By lock; only those used lately.
    Time m_nextSweep{};
};

} // namespace cachestorm
