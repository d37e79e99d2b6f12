#pragma once

#include "core/analysis/run.h"
#include "ui/lessons/measure.h"
#include "ui/stage/frame_builder.h"

namespace cachestorm {

/// The one figure that a variant is compared by.
struct ComparedFigure {
    QString variant;
    QString value;  ///< "151"
    QString label;  ///< "DB queries"
    QColor colour;  ///< Of the value: its harm's, if it is clearly worse than another variant's.
    QString before; ///< The value before a change; empty if there was none.
};

/// One for each variant.
std::vector<ComparedFigure> compareVariants(const Theme& theme, const Run& run,
                                            const Comparison& comparison, const Figures& figures,
                                            const Figures& before = {});

/// The value with the variant's name and the label beside it, or under it if `box` is narrow.
void drawFigureCard(FrameBuilder& frame, const QRectF& box, const ComparedFigure& figure,
                    bool chosen = false);
/// The height that such cards need.
double figureCardHeight(const FrameBuilder& frame, double width);

/// "151 against 1", as large as the room allows.
void drawLargeComparison(FrameBuilder& frame, QRectF& column,
                         const std::vector<ComparedFigure>& figures);

} // namespace cachestorm
