#pragma once

#include "ui/timeline/scene.h"

class QWidget;

namespace cachestorm {

/// Shows scenes in a QCustomPlot that fills its parent: an axis rect and a plottable for each
/// cell, and the cursor on a layer of its own. Input goes to the parent.
class Plot {
public:
    /// `describe` is asked what to show whenever a new scene is due.
    Plot(QWidget* parent, std::function<SceneOptions()> describe);
    ~Plot();

    /// Forgets the scene, and draws a new one soon. Calls in a row make one frame.
    void invalidate();
    /// Redraws only the cursor, at the time under that point.
    void setPointer(std::optional<QPointF> pointer);
    /// Up to date; valid until the next call of any method, or a resize.
    const Scene& scene();

private:
    class Canvas;
    std::unique_ptr<Canvas> m_canvas;
};

} // namespace cachestorm
