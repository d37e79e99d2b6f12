#pragma once

// What the timeline draws. Every list is in time order; `never` ends what is still going on.

#include "core/history/history.h"

namespace cachestorm {

/// Why a lock stopped being the holder's in Redis.
enum class LockEnd : std::uint8_t {
    StillHeld,
    Released,
    Expired,
    DeletedByOther,
    Removed,
    ServerLost,
    Unknown,
};

struct LockSpan {
    TimeRange believed; ///< Empty if the holder never learnt of the grant.
    TimeRange held;     ///< In Redis, or in a majority of Redlock's servers.
    RequestId request{};
    HolderId holder{};
    std::uint32_t renewals = 0;
    NodeId node{};
    LockEnd end = LockEnd::StillHeld;
    bool lost = false; ///< Proven to have ended in Redis while its holder worked.
    bool crashed = false;
    bool abandoned = false;

    /// From the earlier start to the later end.
    [[nodiscard]] TimeRange extent() const;
};

/// One segment of the sawtooth: over `during` the lock's TTL is the time left until `deadline`.
struct TtlSegment {
    TimeRange during;
    Time deadline = never;
};

struct LockMark {
    Time at{};
    RequestId request{}; ///< The renewed holder, or the one that deleted.
    NodeId node{};
    RequestId victim{}; ///< Of a wrong delete.
};

/// One key's lock. Spans in a lane do not overlap, nor do the ranges in any other list.
struct LockTrack {
    std::vector<std::vector<LockSpan>> lanes;
    std::vector<TimeRange> overlaps;
    std::vector<TimeRange>
        onlyBelieved; ///< When some live holder believed what Redis did not hold.
    std::vector<TtlSegment> ttl;
    std::vector<LockMark> renewals;
    std::vector<LockMark> failedRenewals;
    std::vector<LockMark> wrongDeletes;

    [[nodiscard]] std::uint32_t peakWaiters(TimeRange range) const;
    [[nodiscard]] std::uint32_t waitersAt(Time at) const;
    /// The longest finite TTL in the range.
    [[nodiscard]] Duration peakTtl(TimeRange range) const;

    // What those queries read.
    std::vector<WaiterSample> waiters;
    PeakColumn waiterPeaks; ///< Of each sample.
    PeakColumn ttlPeaks;    ///< Microseconds at the start of each segment.
};

/// From the commit that outdated `served` to the last answer that still gave it.
struct StaleWindow {
    TimeRange during;
    KeyId key{};
    std::uint32_t served = 0;
    std::uint32_t committed = 0;
    std::uint64_t reads = 0;
};

struct WriteMark {
    Time at{};
    KeyId key{};
    std::uint32_t version = 0;
};

/// Writes and stale windows, over all keys.
struct StaleTrack {
    std::vector<WriteMark> writes;
    std::vector<std::vector<StaleWindow>> lanes; ///< Windows in a lane do not overlap.
    std::vector<WriteMark> overwrites;           ///< Fills that replaced a newer version.
};

/// A fired event with its end; empty for one that is over at once, as a burst.
struct EventSpan {
    TimeRange during;
    FiredEvent firedEvent;
};

/// A stretch in one state: a server's role or a node's breaker.
struct StateSpan {
    TimeRange during;
    ChangeKind state{};
};

struct ServerTrack {
    std::vector<StateSpan> roles;
    std::vector<Time> promotions;

    [[nodiscard]] std::uint64_t commands(TimeRange range) const;

    StepColumn commandTotals; ///< Up to and including each window.
};

} // namespace cachestorm
