#pragma once

// What the locks that live in the cache's Redis have in common.

#include "core/locks/lock.h"

namespace cachestorm {

/// Tells whether a reply is a grant, and takes any fencing token or TTL from it.
using GrantReader = bool (*)(const Reply& reply, LockState& state);

struct GrantRequest {
    Command command;
    GrantReader isGrant = nullptr;
    Duration ttl = never;
    bool awaitsReplica = false;
};

/// Sends one try. With `awaitsReplica`, a grant that no replica confirms is taken back with the
/// command that `undo` makes, and counts as refused.
Task<Attempt> askForGrant(Job& job, LockState& state, GrantRequest request,
                          Command (*undo)(const LockState&));

/// Sends a renewal that replies 1 or 0.
Task<LockEventKind> askToRenew(Job& job, LockState& state, Command command);

} // namespace cachestorm
