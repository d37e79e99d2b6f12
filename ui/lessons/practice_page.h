#pragma once

#include "ui/lessons/course.h"
#include "ui/widgets/rebuilt_page.h"

namespace cachestorm {

/// The interview drill: answer aloud, compare, and say how it went.
class PracticePage : public RebuiltPage {
    Q_OBJECT

public:
    explicit PracticePage(Course& course);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rebuild();
    void addHeading(TextColumn& column);
    void addQuestion(TextColumn& column, const InterviewQuestion& question);
    void addSummary(TextColumn& column);
    void addAnswer(TextColumn& column, const InterviewQuestion& question);
    void addProof(TextColumn& column, const InterviewQuestion& question);
    void practise(const QuestionList& questions);
    void browse(bool browsing);
    void reveal();
    void answer(bool known);

    Course& m_course;
    bool m_browsing = false;
    QString m_search;
};

} // namespace cachestorm
