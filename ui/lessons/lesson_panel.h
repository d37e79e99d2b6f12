#pragma once

#include "ui/lessons/course.h"
#include "ui/widgets/rebuilt_page.h"

namespace cachestorm {

/// The open lesson, beside the timeline. What follows the prediction shows only after the run.
class LessonPanel : public RebuiltPage {
    Q_OBJECT

public:
    explicit LessonPanel(Course& course);

Q_SIGNALS:
    void consoleWanted();

private:
    void rebuild();
    void addChoices(TextColumn& column);
    void addNumber(TextColumn& column);
    void addRunButton(TextColumn& column);
    QWidget* addVerdict(TextColumn& column);
    QWidget* addExperiment(TextColumn& column);
    static void addFigures(TextColumn& column, const Run& run, const std::vector<FigureRow>& rows);
    void addFollowUp(TextColumn& column);
    void addLecturersMenu(TextColumn& column);
    void setGuess(std::optional<double> guess);
    void showEvidence(bool replay);

    Course& m_course;
    QPushButton* m_run = nullptr;
};

} // namespace cachestorm
