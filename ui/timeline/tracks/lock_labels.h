#pragma once

// The lock track's labels, placed once its shapes are known.

#include "ui/timeline/cell.h"

#include <span>

namespace cachestorm {

struct HolderBar {
    QRectF whole;
    QRectF solid;
    const LockSpan* span = nullptr;
    std::size_t count = 1; ///< Of the holders that share it.
};

struct OverlapMark {
    QRectF box;
    std::span<const TimeRange> overlaps;
};

/// Of a bar that several holders share.
QColor crowdedBarColour(const Theme& theme);

void labelHolderBars(Cell& cell, const std::vector<HolderBar>& bars);
/// The marks are those of one list, in order.
void labelOverlaps(Cell& cell, const std::vector<OverlapMark>& marks);
/// The number waiting, with a label at its peak.
void drawWaiters(Cell& cell, const Series& waiters, const Band& band);

} // namespace cachestorm
