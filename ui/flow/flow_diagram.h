#pragma once

#include "ui/drawing/draw_list.h"

#include "core/analysis/analysis.h"

namespace cachestorm {

/// The room that a diagram needs at a scale of one; with less it leaves out detail.
inline constexpr QSizeF flowDiagramSize{580, 176};

/// One variant at one moment: callers, nodes, Redis and the database, and the traffic of the last
/// 100 ms between them.
void drawFlowDiagram(DrawList& list, const Analysis& analysis, Time at);

} // namespace cachestorm
