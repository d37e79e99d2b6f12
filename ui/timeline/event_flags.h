#pragma once

#include "ui/timeline/cell.h"

namespace cachestorm {

/// Flags for faults and other events in the cell, with their shading and lines on `ground`.
void drawEvents(Cell& cell, DrawList& ground, double tracksBottom);

} // namespace cachestorm
