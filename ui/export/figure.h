#pragma once

#include "ui/theme/theme.h"
#include "ui/timeline/track_kind.h"

#include "core/analysis/run.h"

#include <QImage>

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

// These need a QApplication, which may be on the offscreen platform, and belong to its thread.

QImage renderFigure(const Run& run, const FigureOptions& options = {});
QByteArray figureSvg(const Run& run, const FigureOptions& options = {});
/// PNG, SVG or PDF, by the suffix. An existing file is replaced whole or not at all. Throws Error.
void saveFigure(const Run& run, const FigureOptions& options, const QString& path);

} // namespace cachestorm
