#pragma once

#include "core/analysis/audits/event_log.h"
#include "core/analysis/cause.h"

namespace cachestorm {

/// A fired event as the root of what followed.
RootCause blameFault(Cause cause, const EventSpan& fault);
/// Why a node's commands failed at some time in the range.
RootCause causeOfRedisErrors(const EventLog& events, NodeId node, TimeRange range);
/// What most of the busy threads were doing.
Cause causeOfBusyThreads(const History& history, TimeRange range);

/// A slow load, or a queue behind one, is the database's doing if that thrashed meanwhile.
RootCause underThrashing(RootCause root, const History& history, const EventLog& events,
                         TimeRange range);

} // namespace cachestorm
