#pragma once
// Each function draws within `area`, on a background of the theme's `panel`, and at the scale of
// the list's theme. `step` counts from 0; a sequence with no steps draws nothing.

#include "ui/drawing/draw_list.h"
#include "ui/sequence/sequence.h"

namespace cachestorm {

/// The lifelines, the arrows and the lock's owner and TTL. Later steps are faint. If the steps do
/// not all fit, it shows those around `step`. Returns each step's row, empty if it is not shown.
std::vector<QRectF> drawSequence(DrawList& list, const QRectF& area, const Sequence& sequence,
                                 std::size_t step);

/// "Step 5 of 9", the caption and the remark. It needs about 84 px at scale 1, and more if narrow.
void drawSequenceCaption(DrawList& list, const QRectF& area, const Sequence& sequence,
                         std::size_t step);

/// One bar for each actor on a true time axis, with a playhead at `step`.
void drawSequenceOverview(DrawList& list, const QRectF& area, const Sequence& sequence,
                          std::size_t step);

} // namespace cachestorm
