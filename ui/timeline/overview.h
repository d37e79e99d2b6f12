#pragma once

#include "ui/timeline/cell.h"

namespace cachestorm {

/// The whole run: the database's load, where trouble is, and the part in view.
void drawOverview(Cell& cell, TimeRange view, KeyId key, double peakInFlight);

} // namespace cachestorm
