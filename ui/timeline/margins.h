#pragma once

// What stands around the tracks of a column.

#include "ui/timeline/track.h"

namespace cachestorm {

/// The times above the tracks, and a grid line for each down to `tracksBottom`.
void drawRuler(DrawList& list, const TimeScale& scale, const QRectF& row, double tracksTop,
               double tracksBottom);

/// Flags for faults and other events in the cell, with their shading and lines on `ground`.
void drawEvents(Cell& cell, DrawList& ground, double tracksBottom);

/// The whole run: the database's load, where trouble is, and the part in view.
void drawOverview(Cell& cell, TimeRange view, KeyId key, double peakInFlight);

/// The height that a heading needs for its whole legend.
double headingHeight(Typesetter& typesetter, const TrackHeading& heading, double width);
/// Leaves out the legend's lines that do not fit.
void drawHeading(DrawList& list, const TrackHeading& heading, const QRectF& rect);

/// Values in a row on a patch, beside the cursor at `x` and within `cell`.
void drawReadout(DrawList& list, const std::vector<LegendEntry>& values, const QRectF& cell,
                 double x);
/// A time on the ruler, in place of the ruler's own labels there.
void drawTimeTag(DrawList& list, const DrawList& ruler, const TimeScale& scale, const QRectF& row,
                 Time at, const QColor& ground, const QColor& ink);

} // namespace cachestorm
