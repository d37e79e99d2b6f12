#pragma once

// The parts of lessonFrame(). Each fills its area, or reaches below it, and returns the bottom.

#include "ui/sequence/code_drawing.h"
#include "ui/stage/lesson_frame.h"

namespace cachestorm {

/// One frame of a lesson while it is being drawn.
struct LessonDrawing {
    FrameBuilder& frame;
    const StageContent& content;
    const Lesson& lesson;
    StagePosition position;
    double proseZoom = 1; ///< The size of running text.
};

double drawSetUpPart(const LessonDrawing& drawing, QRectF area);
double drawPredictPart(const LessonDrawing& drawing, QRectF area);
double drawWatchPart(const LessonDrawing& drawing, QRectF area);
double drawWhyPart(const LessonDrawing& drawing, QRectF area);
double drawTryItPart(const LessonDrawing& drawing, QRectF area);

/// Back, play and forward, and where the step lies in the run.
void drawStepControls(const LessonDrawing& drawing, QRectF area);

/// The position's variant's code, and how another variant's differs. With no lines in `code`, it
/// lights the line where they begin to differ.
void drawCodePanel(const LessonDrawing& drawing, const QRectF& area, CodeExcerpt code,
                   bool withVariantTabs);

/// The tracks that the lesson names, or else two that suit any run.
std::vector<TrackKind> tracksOf(const Lesson& lesson);

/// All of a run, or of what it is planned to be while it goes on.
TimeRange wholeOf(const Run& run);

} // namespace cachestorm
