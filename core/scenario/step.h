#pragma once

#include <cstdint>

namespace cachestorm {

/// A place in a request's code: a row in its trace, a line in the listing, and for the first
/// eight the trigger of an event. Recordings store the numbers, so add at the end.
enum class Step : std::uint8_t {
    Missed,
    LockSet,
    Locked,
    Counted,
    Loaded,
    Filled,
    UnlockChecked,
    Unlocked,

    AwaitThread,
    CheckBloom,
    ReadCache,
    JoinFlight, ///< Waits for another request's attempt (`app.merge`).
    TryLock,
    ExpireLock, ///< The second command of `two_step`.
    AwaitReplica,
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
    Renew,
    CheckOwner,
    Unlock,
    Answer,
};

} // namespace cachestorm
