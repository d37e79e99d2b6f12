#pragma once

#include "core/text/enums.h"

namespace cachestorm {

/// A place in a request's code. It is a row in the request's trace and a line in the Java listing.
/// The steps in triggerTable() can also trigger an event.
NAMED_ENUM(Step,
    Missed,
    LockSet,
    Locked,
    Counted,
    Loaded,
    Filled,
    UnlockChecked,
    Unlocked,
Committed,

    AskAgain, ///< The caller's next try begins.
    AwaitThread,
    ReadLocal,
    CheckBloom,
    ReadCache,
    CheckErrorMarker,
    JoinFlight, ///< Waits for another request's attempt (`app.merge`).
    TryLock,
    ExpireLock, ///< The second command of `two_step`.
    AwaitReplica,
    TakeToken, ///< Gets a fencing token for a lock that cannot issue one itself.
    Sleep,
    ReadAgain, ///< After a sleep.
    AwaitLock, ///< Blocks on a local or Redisson lock.
    DoubleCheck,
    Reenter,
    HandOff, ///< Waits for a rebuild thread.
    CountQuery,
    ExpireCount, ///< The limiter's second command.
    CheckBreaker,
    AwaitConnection,
    Query,
    WriteBack,
    Fill,
    SetNullMarker,
    SetErrorMarker,
    Renew,
    CheckOwner,
    Unlock,
    Answer,
    // A writer's. It also has Fill and Sleep.
    Commit,
    RaiseVersion,
    Invalidate,
    AwaitBinlog,
    Broadcast
);

} // namespace cachestorm
