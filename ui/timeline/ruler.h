#pragma once

#include "ui/timeline/cell.h"

namespace cachestorm {

/// The times above the tracks, and a grid line for each down to `tracksBottom`.
void drawRuler(DrawList& list, const TimeScale& scale, const QRectF& row, double tracksTop,
               double tracksBottom);

/// A time on the ruler, in place of the ruler's own labels there.
void drawTimeTag(DrawList& list, const DrawList& ruler, const TimeScale& scale, const QRectF& row,
                 Time at, const QColor& ground, const QColor& ink);

} // namespace cachestorm
