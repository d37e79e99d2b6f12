#pragma once

#include "ui/theme/theme.h"
#include "ui/timeline/track_kind.h"

#include "core/analysis/run.h"
#include "ui/export/picture.h"

namespace cachestorm {

/// What a picture of the timeline shows. The defaults make a slide of the whole run.
struct FigureOptions {
    std::optional<TimeRange> range; ///< The scorecards count the whole run either way.
    std::vector<TrackKind> tracks;  ///< Empty: every track that has something to say.
    std::optional<KeyId> key;       ///< For the lock tracks; with none, the most troubled.
    Theme theme = Theme::light();
    QSize size{1280, 720};   ///< In the units of the theme's type.
    double pixelRatio = 1.5; ///< An image's pixels to one such unit.
    bool titled = true;      ///< With the scenario's name and what it ran on.
};

/// Painting it needs a QApplication, which may be on the offscreen platform. The run outlives it.
Picture figureOf(const Run& run, const FigureOptions& options = {});

} // namespace cachestorm
