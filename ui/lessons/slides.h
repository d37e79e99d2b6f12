#pragma once

#include "ui/lessons/course.h"
#include "ui/widgets/text_column.h"

namespace cachestorm {

/// Whether the lesson has anything for this slide.
bool hasSlide(const Lesson& lesson, Slide slide);
/// Whether the slide's text is a caption over the timeline.
bool showsTimeline(Slide slide);

/// The words of the course's current slide. Those before the verdict give nothing away.
class SlideText : public TextColumn {
    Q_OBJECT

public:
    explicit SlideText(const Course& course);

    /// Takes the largest type, up to `largest` pixels, at which it fits.
    void fitInto(QSize room, int largest);

private:
    void addChoices();
    void addVerdict();
    void addExperiment();
    void addFigures(const Run& run, const std::vector<FigureRow>& figures);

    const Course& m_course;
    const Lesson& m_lesson;
};

} // namespace cachestorm
