#include "core/history/records.h"

namespace cachestorm {

Outcome outcomeOf(UnansweredReason reason) {
    switch (reason) {
    case UnansweredReason::LockWaitEnded:
    case UnansweredReason::Limiter:
    case UnansweredReason::Breaker:
    case UnansweredReason::ErrorMarker:
    case UnansweredReason::NoOldValue:
    case UnansweredReason::ProgramRefused:
        return Outcome::Degraded;
    case UnansweredReason::QueryFailed:
    case UnansweredReason::QueryTimedOut:
    case UnansweredReason::PoolTimedOut:
    case UnansweredReason::RedisError:
    case UnansweredReason::QueueFull:
    case UnansweredReason::NoLiveNode:
    case UnansweredReason::NodeCrashed:
    case UnansweredReason::CallerTimedOut:
    case UnansweredReason::ProgramFailed:
    case UnansweredReason::ProgramTimedOut:
        break;
    }
    return Outcome::Failed;
}

} // namespace cachestorm
