#pragma once

#include "ui/lessons/verdict.h"
#include "ui/stage/frame_builder.h"
#include "ui/stage/walkthrough.h"

namespace cachestorm {

/// Where a frame is shown, which decides what can be done in it.
enum class Medium : std::uint8_t { Window, Slides, WebPage, Paper };

/// All that a lesson's frames are drawn from. What it points to outlives the drawing.
struct StageContent {
    const Lesson* lesson = nullptr;
    Medium medium = Medium::Window;
    std::size_t number = 0; ///< Of the lesson on its shelf, from 1.
    bool hasNextLesson = false;

    std::optional<double> guess;
    QString typedGuess;
    bool mayGuess = true;

    const Run* run = nullptr;         ///< Of the lesson as written.
    const Verdict* verdict = nullptr; ///< Both are there once the run is whole.
    const Walkthrough* walkthrough = nullptr;
    bool recorded = false;
    bool hasRehearsal = false;
    bool playing = false;

    const Run* changedRun = nullptr;
    /// The one of those two runs that is still going on, if either is.
    const Run* liveRun = nullptr;
    QString notice; ///< What is being prepared, or why progress is not saved.

    [[nodiscard]] bool interactive() const {
        return medium == Medium::Window || medium == Medium::Slides;
    }
};

/// The scale of type at which a frame of that size is laid out.
double stageScale(QSizeF room, Medium medium);

/// The lesson's settings that a what-if may change: those that its variants share.
std::vector<const Setting*> whatIfSettings(const Lesson& lesson);

/// Where a control that shows a part, a variant, a step or another picture leads.
StagePosition positionAfter(const StageControl& control, StagePosition position);

/// Says whether a prediction was right. It takes the prediction as %1.
QString gradeText(bool right);

Frame lessonFrame(const StageContent& content, const StagePosition& position, Typesetters& type,
                  QSizeF room);

} // namespace cachestorm
