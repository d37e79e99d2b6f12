#pragma once

// What a run writes down. The analysis reads nothing else to find out what went wrong and why.

#include "core/scenario/event.h"

namespace cachestorm {

NAMED_ENUM(Outcome, Served, NotFound, Degraded, Failed, Unfinished);

/// Whether the caller got a row, or learnt that there is none.
constexpr bool isAnswered(Outcome outcome) {
    return outcome == Outcome::Served || outcome == Outcome::NotFound;
}

/// Why a request was degraded or failed.
NAMED_ENUM(UnansweredReason,
    LockWaitEnded,
    Limiter,
    Breaker,
    ErrorMarker,
    NoOldValue, ///< Logical expiry found no value, and only started a rebuild.
    QueryFailed,
    QueryTimedOut,
    PoolTimedOut,
    RedisError,
    QueueFull,
    NoLiveNode,
    NodeCrashed,
    CallerTimedOut,
    // What a real program did, over HTTP.
    ProgramRefused,
    ProgramFailed,
    ProgramTimedOut
);

/// Degraded or Failed.
Outcome outcomeOf(UnansweredReason reason);

/// The requests of one window that ended for one reason, on one node and at one step.
struct Unanswered {
    Time at{};      ///< When the first of them ended.
    Time last{};    ///< When the last did.
    Time arrived{}; ///< When the first arrived.
    KeyId key{};    ///< The key of the first of them.
    RequestId request{};
    std::uint32_t count = 0;
    NodeId node{};
    UnansweredReason reason{};
    Step step{}; ///< What they did last, or were still waiting for.

    bool operator==(const Unanswered&) const = default;
};

/// Who gave a request its answer.
NAMED_ENUM(Answerer,
    /// Every request is counted here on arrival, and under its answerer once it has one.
    Pending,
    Cache,
    LocalCopy,
    ExpiredValue, ///< A cached value past its logical expiry.
    OtherRequest, ///< It waited, and got what another had loaded.
    Database,     ///< Its own query, whether or not that found a row.
    NoRow,        ///< "Not found" without a query, as from a marker or a Bloom filter.
    Fallback,
    Failure
);

/// The requests that arrived in one window, and had one answerer in the window that ends `at`.
struct AnswerCount {
    Time at{};
    Time arrived{}; ///< The start of their window.
    std::uint32_t count = 0;
    Answerer answerer{};

    bool operator==(const AnswerCount&) const = default;
};

NAMED_ENUM(LockEventKind,
    // What a holder believes.
    Acquired,    ///< Belief starts. `ttl` is the lease that a watchdog renews, if it has one.
    Reentered,   ///< The same, on a lock that its thread still owns from an earlier request. The key
                 ///< stays that request's, and so do the replies about it.
    Unlocking,   ///< It sends its last release: belief ends.
    Abandoned,   ///< Its work ended with no release of its own: belief ends, the key may stay.
    Crashed,     ///< Its node died.
    BlockedSelf, ///< It asked for the lock again and was refused.
    Unheard, ///< The grant arrived after the request had given up or died.
    UnlockRefused, ///< A thread that is not the owner tried to unlock.
    Queued,        ///< It left its work to a rebuild thread, which may not be free.
    Dequeued,      ///< A rebuild thread took the work up.

    // What its watchdog learnt, once a period however many sites there are.
    Renewed,
    RenewalRefused, ///< The lock is no longer the holder's; the watchdog stops.
    RenewalFailed,  ///< An error or a timeout: the outcome is unknown.

    // What one site replied, noted on arrival even if the asker had given up, paused or died.
    Set,        ///< The key became the holder's, for `ttl`.
    Extended,   ///< The holder's key now lives for `ttl`: a renewal, a re-entry or a nested unlock.
    Expiring,   ///< A plain PEXPIRE gave `ttl` to the key, whoever's it was.
    Checked,    ///< A GET before the delete found the holder's token.
    NotOwner,   ///< The key is not the holder's.
    Deleting,   ///< A delete was sent; one of the next four follows unless the connection broke.
    Deleted,    ///< A compare-and-delete removed the holder's own key.
    DeletedAny, ///< A plain DEL removed the key, whoever's it was.
    DeletedAsLoser, ///< The same, sent for a try that had been refused.
    NotDeleted, ///< The delete removed nothing.

    // Events that no node caused. They have no holder.
    UnlockUnheard, ///< The message of an unlock was lost on its way to the waiters of `node`.
    Removed, ///< The key was evicted, or deleted from outside.
    Wiped    ///< The site's only server was killed, with every lock on it; there is no key.
);

/// A site is one place where a lock is stored: site 0 is the cache's Redis, whichever server leads
/// it, and Redlock has sites 0 to 4. A local lock has only events of belief, and one lock a node.
struct LockEvent {
    Time at{};
    Time sent{}; ///< For a reply: when its command left. The server acted between `sent` and `at`.
    Duration ttl = never;
    KeyId key{};
    RequestId request{};
    HolderId holder{};
    NodeId node{};
    std::uint8_t site = 0;
    LockEventKind kind{};

    bool operator==(const LockEvent&) const = default;
};

NAMED_ENUM(DataEventKind,
    Written,       ///< A writer committed `version`.
    Incremented,   ///< `counter` wrote `version` over `replaced`.
    Filled,        ///< The cache took `version` (0: a marker) over `replaced` (0: nothing).
    FillRefused,   ///< The guard refused `version`.
    Invalidating,  ///< A writer sent its invalidation, which may find nothing or fail.
    Invalidated,   ///< A write or an `expire` event deleted the value.
    MarkedExpired, ///< The same under `logical`, where the value stays.
    Removed,       ///< The value was evicted, deleted from outside or lost with its server.
    // These leave the value in Redis as it is.
    InvalidatingFirst, ///< A writer sent its invalidation before its commit.
    AwaitingBinlog,    ///< A writer left the invalidation to the reader of the binlog.
    WriterDied,        ///< After it had committed `version`.
    WriterHung,        ///< Likewise.
    ReplicaRead,       ///< A query read `version`, though a newer one was committed.
    Broadcast,         ///< A writer published its invalidation.
    BroadcastHeard     ///< A node heard that, and dropped any copy that it had.
);

/// Rows start at version 1. Of the set-up's fills only the hot key's is noted, at time 0 with no
/// node. A writer's own fill has no node either.
struct DataEvent {
    Time at{};
    Time sent{};          ///< For a reply: when its command left.
    Time expires = never; ///< Filled: when the Redis TTL or the stamp runs out.
    KeyId key{};
    RequestId request{};
    std::uint32_t version = 0;
    std::uint32_t replaced = 0;
    NodeId node{};
    DataEventKind kind{};

    bool operator==(const DataEvent&) const = default;
};

NAMED_ENUM(QueryEventKind,
    Sent,
    Found,
    NoRow,
    Failed  ///< An error, or the node gave up or died.
);

/// Why a query was sent.
NAMED_ENUM(QueryReason,
    Miss,
    EarlyReload, ///< The reader had a value that had not expired.
    Refresh,     ///< A schedule asked for it.
    RedisError,
    LockWaitEnded
);

/// Every query has a Sent and, unless the run ends first, one other event with the same `number`.
struct QueryEvent {
    Time at{};
    Time wanted{}; ///< When its last cache read was sent, or its job began if there was none.
    KeyId key{};
    RequestId request{};
    std::uint32_t number = 0; ///< From 0, in the order sent.
    NodeId node{};
    QueryEventKind kind{};
    QueryReason reason{};

    bool operator==(const QueryEvent&) const = default;
};

/// The stale answers of one millisecond that gave one version of one key.
struct StaleAnswers {
    Time last{};
    KeyId key{};
    std::uint32_t served = 0;
    std::uint32_t committed = 0; ///< The newest version committed before one of them arrived.
    std::uint32_t count = 0;
    NodeId copyOn{}; ///< The node whose local copy gave them, if one did.

    bool operator==(const StaleAnswers&) const = default;
};

/// The requests waiting on one lock, noted for each millisecond in which their number changed.
struct WaiterSample {
    Time at{};
    KeyId key{};
    std::uint32_t peak = 0;
    std::uint32_t last = 0;

    bool operator==(const WaiterSample&) const = default;
};

/// One node at the end of a window, noted when it differs from the window before.
struct NodeSample {
    Time at{};
    std::uint32_t threads = 0;
    std::uint32_t queued = 0;
    std::uint32_t waiting = 0;
    std::uint32_t connections = 0;
    NodeId node{};

    bool operator==(const NodeSample&) const = default;
};

/// The commands that the nodes sent to one server in the window that ends `at`, if any.
struct ServerSample {
    Time at{};
    std::uint32_t commands = 0;
    ServerId server{};

    bool operator==(const ServerSample&) const = default;
};

NAMED_ENUM(ChangeKind,
    BreakerOpened,
    BreakerProbing,
    BreakerClosed,
    ServerPrimary, ///< After time 0 and ServerReplica: a promotion.
    ServerReplica,
    ServerDown,
    ReplyLost,   ///< A node sent a command whose reply will not reach it.
    LoopStalled, ///< The machine held the event loop up for `length`, until `at`.
    EventEnded,  ///< The `for` of fired event number `subject` passed.
    LoadShed     ///< The generator fell too far behind, and skipped `length` of arrivals.
);

struct Change {
    Time at{};
    Duration length{};
    std::uint32_t subject = 0; ///< A NodeId, a ServerId or a fired event's index.
    ChangeKind kind{};

    bool operator==(const Change&) const = default;
};

/// An event that took effect.
struct FiredEvent {
    Time at{};
    Event event; ///< In the form that does it again in a scenario.
    bool byHand = false;
    NodeId node{};       ///< The node it hit, if it hits one.
    RequestId request{}; ///< The request that it hit, or that reached its step.

    bool operator==(const FiredEvent&) const = default;
};

/// What Redis replied in a step.
NAMED_ENUM(RowResult, Other, Value, Error);

struct TraceRow {
    Step step{};
    Time start{};
    Time end = never;
    std::string command; ///< As sent to Redis or the database; empty for a wait or a decision.
    std::string reply;   ///< As received: "nil", "OK", a number, a value, a row or an error.
    std::uint32_t omittedBefore = 0; ///< Rows dropped just before this one, in a long retry loop.
    RowResult result = RowResult::Other;

    bool operator==(const TraceRow&) const = default;
};

struct TraceSummary {
    RequestId request{};
    KeyId key{};
    Time start{};
    Time end = never;
    NodeId node{};
    std::optional<Outcome> outcome; ///< None for a background job, or if the run ended first.
    bool background = false;        ///< A rebuild or a refresh.
    bool held = false;
    bool waited = false;

    /// Writers are outside the nodes.
    [[nodiscard]] bool isWrite() const { return background && node == NodeId::None; }
    bool operator==(const TraceSummary&) const = default;
};

/// Noted when the request or job ends, or the run does. Every holder's is kept; others are sampled.
struct Trace {
    TraceSummary summary;
    std::vector<TraceRow> rows;

    bool operator==(const Trace&) const = default;
};

NAMED_ENUM(NameKind, Key, Owner);

/// What a key or a request is called in a history from outside. Others go by their numbers.
struct Name {
    NameKind kind{};
    std::uint64_t id = 0; ///< A KeyId or a RequestId.
    std::string text;
};

} // namespace cachestorm
