#pragma once

#include "ui/sequence/sequence.h"

namespace cachestorm {

enum class ActionKind : std::uint8_t {
    // The lock.
    Granted,
    Reentered,
    Refused,
    TtlSet,
    Renewed,
    RenewalRefused,
    RenewalFailed,
    BlockedSelf,
    Checked,
    CheckFailed,
    Released,
    NothingReleased,
    WrongDelete,
    UnlockRefused,
    Abandoned,
    LockExpired,
    LockRemoved,
    LockLostWithServer,
    // The cache and the database.
    Missed,
    Hit,
    Queried,
    ReadReplica,
    MoreQueries,
    Filled,
    FillRefused,
    WroteBack,
    Wrote,
    Invalidated,
    ValueExpired,
    ValueRemoved,
    ServedStale,
    // The rest.
    Fault,
    Promoted,
    HandedOff,
    NotAnswered,
    Other, ///< A step of a trace that has no words of its own.
};

/// A step before it is put into words. Records say what happened, and a trace adds the command.
struct Action {
    ActionKind kind{};
    Time at{};
    std::optional<std::size_t> actor;
    RequestId other{};       ///< The lock's other holder, or whoever else is querying.
    Duration length = never; ///< Of a lease, a query or a fault.
    std::uint32_t version = 0;
    std::uint32_t otherVersion = 0; ///< The one replaced, or the row's.
    bool versionKnown = true;       ///< A real program's values are not read.
    std::uint64_t count = 0;
    /// A grant that its asker never heard of, a lock that ended under a holder at work, a fault
    /// that left a lock with no TTL, or an invalidation that found nothing.
    bool wentWrong = false;
    std::optional<Event> event;
    std::optional<TraceRow> row;
    std::optional<TracePosition> position;
    std::optional<Outcome> outcome;
};

/// Who is in a diagram, and what it covers.
struct SequenceScope {
    KeyId key{};
    TimeRange range;
    std::vector<RequestId> requests; ///< By actor. The writer is the actor after the last.
    std::vector<LockSpan> locks;     ///< Everybody's, within the range.
};

/// In time order, with retries and renewals thinned out.
std::vector<Action> actionsIn(const Analysis& analysis, const SequenceScope& scope);

} // namespace cachestorm
