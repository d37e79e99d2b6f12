#pragma once

#include "ui/timeline/track.h"

namespace cachestorm {

/// The height that a heading needs for its whole legend.
double headingHeight(Typesetter& typesetter, const TrackHeading& heading, double width);
/// Leaves out the legend's lines that do not fit.
void drawHeading(DrawList& list, const TrackHeading& heading, const QRectF& rect);

/// Values in a row on a patch, beside the cursor at `x` and within `cell`.
void drawReadout(DrawList& list, const std::vector<LegendEntry>& values, const QRectF& cell,
                 double x);

/// The title and the caption in one row, and at its right as much of the legend as fits.
void drawCaptionRow(DrawList& list, const TrackHeading& heading, const QString& caption,
                    const QRectF& row);

} // namespace cachestorm
