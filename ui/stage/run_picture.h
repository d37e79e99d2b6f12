#pragma once

#include "core/analysis/run.h"
#include "ui/stage/comparison.h"
#include "ui/timeline/track_kind.h"

namespace cachestorm {

/// A run's variants side by side: one figure each, and under it a few large tracks.
struct RunPicture {
    const Run* run = nullptr;
    bool live = false;
    TimeRange view;
    std::optional<Time> playhead;
    std::vector<TrackKind> tracks;
    std::vector<ComparedFigure> figures;
    bool withFlow = false; ///< Where there is room for it.
};

/// Fills `area`, or reaches below it if it is too low. Returns the bottom.
double drawRunPicture(FrameBuilder& frame, QRectF area, const RunPicture& picture);

} // namespace cachestorm
