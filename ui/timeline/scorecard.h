#pragma once

#include "ui/timeline/cell.h"

#include <span>

namespace cachestorm {

/// The metrics that suit these columns, the most telling first. They are the same for every
/// column, so that the eye can compare them.
std::vector<Metric> scorecardMetrics(std::span<const VariantColumn> columns);

double scorecardHeight(const Theme& theme, bool compact);

/// The name, the verdict and as many of the metrics as fit, counted within `range`.
void drawScorecard(DrawList& list, const QRectF& rect, const VariantColumn& column,
                   std::span<const Metric> metrics, TimeRange range);

} // namespace cachestorm
