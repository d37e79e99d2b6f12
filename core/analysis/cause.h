#pragma once

#include "core/scenario/ids.h"
#include "core/text/enums.h"
#include "core/text/units.h"

#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/for_each.hpp>

namespace cachestorm {

// NAMED_ENUM takes at most 52 values, so this does the same from a sequence.
// clang-format off
#define CAUSES \
    /* A holder stopped or was slow, so that its lock ran out or its waiters gave up. */ \
    (ShortLease)(RebuildQueued)(HolderHung)(HolderPaused)(HolderPartitioned)(HolderCrashed) \
    (RenewalFailed)(RenewalLate) \
    /* A lock was taken away, or let a second request in. */ \
    (LoserUnlocked)(ThreadReentered) \
    (UncheckedDelete)(LockEvicted)(LockVanished)(RedisDied)(LostInFailover)(QuorumLost) \
    /* A lock or a limiter cannot come free. */ \
    (NoLockTtl)(NotReentrant)(MissingUnlock)(WrongThreadUnlock)(HungInLocalLock)(HungUnderWatchdog) \
    (NoLimiterTtl)(OwnerlessLock) \
    /* A lock was not to be had in time. */ \
    (ShortWait)(LockContended)(GlobalLock)(FillsRefused)(NoReplica)(NoQuorum)(MissedUnlock) \
    /* A query or a write was not protected. */ \
    (NoLock)(LocalLock)(NoDoubleCheck)(StoreAfterUnlock)(NoNullMarker)(EndlessAbsentIds) \
    (UnlockedWriter) \
    /* Many keys missed. */ \
    (AllExpired)(SameTtl)(RedisCameBackEmpty) \
    /* A server or a node was in trouble. */ \
    (RedisUnavailable)(NodePartitioned)(SlowRedis)(NodePaused)(NodeCrashed)(NoLiveNode)(RequestHung) \
    (LoadFailing)(QueryTimedOut)(SlowLoad)(PoolExhausted)(DatabaseThrashing)(ReplyLost) \
    (ProgramRefused)(ProgramFailed)(ProgramTimedOut) \
    /* A defence turned requests away. */ \
    (LimiterRefused)(BreakerOpen)(ErrorRemembered)(NoOldValue) \
    /* Threads ran out. */ \
    (ThreadsWaiting)(ThreadsLoading)(ThreadsBusy) \
    /* An old version was served. */ \
    (NotInvalidated)(LateFill)(Rebuilding)(LateInvalidation)(DeletedFirst)(WriterDied)(WriterHung) \
    (BinlogDelay)(ReplicaLag)(LateUpdate)(LocalCopy)(MissedBroadcast)(LateLocalCopy) \
    /* The run itself. */ \
    (MachineLagged)(StepNotReached)(AfterTheEnd)(NotRecorded)
#define DESCRIBE_CAUSE(unused, Enum, value) BOOST_DESCRIBE_ENUM_ENTRY(Enum, value)

/// Why something went wrong, as far as the history shows it.
enum class Cause : std::uint8_t { BOOST_PP_SEQ_ENUM(CAUSES) };
BOOST_DESCRIBE_ENUM_BEGIN(Cause)
BOOST_PP_SEQ_FOR_EACH(DESCRIBE_CAUSE, Cause, CAUSES)
BOOST_DESCRIBE_ENUM_END(Cause)
#undef DESCRIBE_CAUSE
#undef CAUSES
// clang-format on

/// What kept a request from its lock or its answer.
struct RootCause {
    Cause cause{};
    KeyId key = KeyId::Hot;
    RequestId request{}; ///< The holder, or the request that a fault hit.
    NodeId node{};
    Time since{};
    Duration lasted{};    ///< Of a fault; `never` if it has no end.
    Duration leaseLeft{}; ///< At `since`.
    bool atLock = false;  ///< It acted on the request through a wait for a lock.
};

} // namespace cachestorm
