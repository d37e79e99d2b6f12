#pragma once

#include "core/analysis/audits/miss_audit.h"
#include "core/analysis/audits/ownership_tracker.h"
#include "core/analysis/audits/wait_tracer.h"

#include <bitset>
#include <map>

namespace cachestorm {

/// Why a query was one too many.
enum class Excess : std::uint8_t {
    WithoutLock,
    LockWaitEnded,
    RedisError,
    LocalLock,
    LockLost,
    NoDoubleCheck,
    FillAfterUnlock,
    AbsentId,
    ThreadReentered,
};

/// Follows each key's queries, to tell those that were needed from those that were not.
class LoadAudit {
public:
    /// The queries for one key that a single one would have served.
    struct Reload {
        KeyId key{};
        TimeRange during; ///< From the first query sent to the last one answered.
        Time firstExcess{};
        std::uint64_t queries = 0; ///< The one that was needed, and those with one cause.
        std::vector<RequestId> requests;
        bool failed = false; ///< Some query did.
        bool succeeded = false;
    };
    struct ExcessGroup {
        Reload first;
        std::uint64_t reloads = 0;
        std::uint64_t queries = 0; ///< Of all of them.
        RootCause root;            ///< Of the first, where a wait ended or Redis failed.
    };
    /// The cause tells apart the waits that ended.
    using ExcessGroups = std::map<std::pair<Excess, Cause>, ExcessGroup>;
    struct Totals {
        std::uint64_t finishedReloads = 0;
        std::uint64_t finishedQueries = 0;
        Time lastFinish{};
        std::array<std::uint64_t, countOf<QueryReason>> queries{};
        Duration longestLoad{}; ///< From a cache read to the answer of its query.
        std::uint64_t nullMarkers = 0;
        std::uint64_t newAbsentIds = 0; ///< Queries that found no row, for ids not seen before.
        TimeRange absentDuring{never, never};
    };

    LoadAudit(const History& history, const EventLog& events, const OwnershipTracker& locks)
        : m_history(history), m_events(events), m_locks(locks), m_waits(history, events),
          m_misses(history) {}

    void take(const QueryEvent& event);
    void take(const DataEvent& event);
    void take(const LockEvent& event);
    void take(const FiredEvent& firedEvent);

    [[nodiscard]] const ExcessGroups& excesses() const { return m_excesses; }
    [[nodiscard]] const MissAudit& misses() const { return m_misses; }
    [[nodiscard]] const Totals& totals() const { return m_totals; }

private:
    struct Key {
        Time began{}; ///< The current reload's first query.
        Time touched{};
        Time loaded = never;   ///< The last load whose value has not been invalidated since.
        Time unlocked = never; ///< When `lockedLoader` let go of the lock.
        Time filled = Time::min();
        Time expires{};               ///< Of what the cache holds.
        RequestId request{};          ///< Of the reload's first query.
        std::uint32_t firstFresh = 0; ///< Earlier queries were sent before an invalidation.
        std::uint32_t inFlight = 0;
        std::optional<std::uint32_t>
            holdersQuery; ///< The latest sent under the lock, while in flight.
        std::uint32_t queries = 0;
        std::uint32_t counted = 0; ///< Those already in the totals.
        RequestId lockedLoader{};  ///< Who made the last load, if under the lock.
        NodeId loader{};
        std::bitset<countOf<Cause>> causes; ///< Of the waits that ended in this reload.
        std::optional<Excess>
            bypass; ///< What a query of this reload that had no lock would count as.
        NodeId bypassNode{};
        TimeRange bypassAsked;      ///< From that query's cache read until it was sent.
        std::uint16_t excesses = 0; ///< A bit for each Excess seen in this reload.
        bool missing = false;       ///< It has missed, and nothing has been stored since.
        bool absent = false;
        bool marked = false;         ///< A null marker has been stored for it.
        bool answeredInTime = false; ///< The reload's first answer came before arrivals ended.
    };

    Key& stateOf(KeyId key, Time at);
    void send(Key& key, const QueryEvent& event);
    void noteExcess(Key& key, const QueryEvent& event, Excess excess);
    void finish(Key& key, const QueryEvent& event);
    [[nodiscard]] bool hasNoRow(const Key& key, KeyId id) const;
    void invalidate(Key& key) const;
    [[nodiscard]] bool wasJustLoaded(const Key& key, const QueryEvent& event) const;
    [[nodiscard]] std::optional<Excess> excessOf(const Key& key, const QueryEvent& event,
                                                 bool holds) const;

    [[nodiscard]] bool unlockedBeforeFill(const Key& key, const QueryEvent& event) const;

    const History& m_history;
    const EventLog& m_events;
    const OwnershipTracker& m_locks;
    std::unordered_map<KeyId, Key> m_keys;                 ///< Only those loaded lately.
    std::unordered_map<RequestId, KeyId> m_awaitingUnlock; ///< Holders that have loaded.
    Time m_nextSweep{};
    std::uint32_t m_nextNumber = 0;
    WaitTracer m_waits;
    MissAudit m_misses;
    ExcessGroups m_excesses;
    Totals m_totals;
};

} // namespace cachestorm
