#pragma once

#include "core/text/enums.h"

namespace cachestorm {

/// Why something went wrong, as far as the history shows it.
NAMED_ENUM(Cause,
    // A lock was lost.
    ShortLease,
    HolderHung,
    HolderPaused,
    HolderPartitioned,
    RenewalFailed,
    RenewalLate,
    UncheckedDelete,
    LockEvicted,
    LockVanished,
    RedisDied,
    LostInFailover,
    QuorumLost,
    // A lock or a limiter cannot come free.
    NoLockTtl,
    NotReentrant,
    MissingUnlock,
    WrongThreadUnlock,
    HungInLocalLock,
    HungUnderWatchdog,
    NoLimiterTtl,
    // A query or a write was not protected.
    NoLock,
    LocalLock,
    NoDoubleCheck,
    StoreAfterUnlock,
    LockWaitEnded,
    RedisUnavailable,
    LoadFailing,
    NoNullMarker,
    EndlessAbsentIds,
    AllExpired,
    SameTtl,
    UnlockedWriter,
    // Threads ran out.
    ThreadsWaiting,
    ThreadsLoading,
    ThreadsBusy,
    // An old version was served.
    NotInvalidated,
    LateFill,
    Rebuilding,
    LateInvalidation,
    // The run itself.
    MachineLagged,
    StepNotReached,
    AfterTheEnd
);

} // namespace cachestorm
