#pragma once

#include "ui/timeline/cell.h"

#include <span>

namespace cachestorm {

/// A tooltip's lines for one holder, or for several that share a bar.
QStringList describeHolder(const LockSpan& span, bool local);
QStringList describeHolders(std::size_t count, TimeRange during);
QStringList describeWrongDelete(const LockMark& mark, std::size_t count);
/// For a mark that stands for `count` of them, the first being `mark`.
Hotspot failedRenewalSpot(const QRectF& box, const LockMark& mark, std::size_t count);
Hotspot renewalSpot(const QRectF& box, const LockMark& mark, std::size_t count);
QString waitingText(std::uint64_t count);
/// Of one overlap or several.
QString overlapText(std::span<const TimeRange> overlaps);
/// Why a column has nothing on its lock tracks; empty if it may have.
QString whyNoLock(const VariantColumn& column);

} // namespace cachestorm
