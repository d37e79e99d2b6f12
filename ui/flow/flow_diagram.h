#pragma once

#include "ui/drawing/draw_list.h"

#include "core/analysis/run.h"

namespace cachestorm {

/// The room that a diagram needs at a scale of one; with less it leaves out detail.
inline constexpr QSizeF flowDiagramSize{580, 176};

/// The most requests that any variant had at once in the database, or waiting for anything.
std::uint32_t largestCrowd(const Run& run);

/// When a run has the most to show: two holders, a wrong delete, the largest crowd or a stale
/// value.
Time keyMomentOf(const Run& run);

/// One variant at one moment: callers, nodes, Redis and the database, and the traffic of the last
/// 100 ms between them.
/// With the run's `largestCrowd`, a request is a square of the same size in every variant.
void drawFlowDiagram(DrawList& list, const Analysis& analysis, Time at, std::uint32_t crowd = 0);

} // namespace cachestorm
