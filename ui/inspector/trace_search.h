#pragma once

#include "core/analysis/analysis.h"
#include "ui/timeline/pick.h"

namespace cachestorm {

inline constexpr std::size_t mostInspected = 50;

/// The picked request's traces, those of whoever held the lock just then, and the others under way
/// at that moment, or else near it.
std::vector<std::size_t> tracesBehind(const Analysis& analysis, const Pick& pick);
/// The first of the traces that was under way at that moment, or else just the first.
std::optional<std::size_t> traceAt(const History& history, const std::vector<std::size_t>& indices,
                                   Time at);
/// The last row under way at that moment, as a renewal within a query, or else the last one begun.
std::optional<std::size_t> traceRowAt(const std::vector<TraceRow>& rows, Time at);
/// Those that touch the range, its end included.
std::vector<LockSpan> lockSpansIn(const LockTrack& track, TimeRange range);

} // namespace cachestorm
