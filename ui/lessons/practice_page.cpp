#include "ui/lessons/practice_page.h"

#include "ui/lessons/revision_sheet.h"

#include <QComboBox>
#include <QKeyEvent>

#include <algorithm>

namespace cachestorm {

PracticePage::PracticePage(Course& course) : m_course(course) {
    setObjectName("practice");
    setStyleSheet("#ask { font-size: 22px; } #answer, #followUp, #followUpAnswer, #wrongAnswer, "
                  "#ownRun { font-size: 16px; }");
}

void PracticePage::showEvent(QShowEvent* event) {
    m_course.session().attempt([this] { rebuild(); });
    RebuiltPage::showEvent(event);
}

void PracticePage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        reveal();
    } else if ((event->key() == Qt::Key_1 || event->key() == Qt::Key_2) &&
               m_course.drill().revealed() > 0) {
        answer(event->key() == Qt::Key_2);
    } else {
        RebuiltPage::keyPressEvent(event);
    }
}

void PracticePage::reveal() {
    m_course.drill().reveal();
    rebuild();
}

void PracticePage::answer(bool known) {
    m_course.drill().answer(known);
    rebuild();
}

void PracticePage::rebuild() {
    auto* column = new TextColumn(16);
    addHeading(*column);
    column->rows().addSpacing(24);
    const Drill& drill = m_course.drill();
    if (const InterviewQuestion* question = drill.current()) {
        const bool missed = m_course.progress().ofQuestion(question->id) == Standing::Missed;
        column->addText(missed ? tr("%1 · missed last time").arg(question->topic.text())
                               : question->topic.text(),
                        Role::Section);
        column->addText(question->ask.text(), Role::Heading, "ask");
        if (drill.revealed() > 0) {
            addAnswer(*column, *question);
        } else {
            column->addText(tr("Say your answer aloud, in about 30 seconds."), Role::Muted);
            column->addButton(tr("Show an answer (Space)"), Role::Accent, "reveal",
                              [this] { reveal(); });
        }
    } else {
        column->addText(tr("You have answered every question of this round."), Role::Heading);
        column->addButton(tr("Another round"), Role::Accent, "again", [this] {
            m_course.startDrill(m_course.drill().topic());
            rebuild();
        });
    }
    replaceContent(centred(column, 760));
}

void PracticePage::addHeading(TextColumn& column) {
    std::vector<Bilingual> topics{{}};
    auto* chooser = new QComboBox;
    chooser->setObjectName("topic");
    chooser->setAccessibleName(tr("Topic"));
    chooser->addItem(tr("All topics"));
    int known = 0;
    for (const InterviewQuestion& question : interviewQuestions()) {
        known += m_course.progress().ofQuestion(question.id) == Standing::Known ? 1 : 0;
        if (question.topic != topics.back()) {
            topics.push_back(question.topic);
            chooser->addItem(question.topic.text());
        }
    }
    chooser->setCurrentIndex(
        static_cast<int>(std::ranges::find(topics, m_course.drill().topic()) - topics.begin()));
    connect(chooser, &QComboBox::activated, this, [this, topics](int index) {
        m_course.startDrill(topics.at(static_cast<std::size_t>(index)));
        rebuild();
    });

    column.addText(tr("Interview practice"), Role::Heading);
    column.addText(
        tr("Known: %1 of %2. Left in this round: %3. A question that you miss comes back.")
            .arg(known)
            .arg(interviewQuestions().size())
            .arg(m_course.drill().left()),
        Role::Muted, "tally");
    if (!m_course.progress().problem().empty()) {
        column.addText(toQString(m_course.progress().problem()), Role::WarningBanner);
    }
    QHBoxLayout* row = column.addRow();
    row->insertWidget(0, chooser);
    column.addButton(
        tr("Export a revision sheet…"), Role::Plain, "exportSheet",
        [this] { offerRevisionSheet(m_course, this); }, row);
}

void PracticePage::addAnswer(TextColumn& column, const InterviewQuestion& question) {
    column.addText(question.answer.text(), Role::Card, "answer");
    column.addSection(tr("A COMMON WRONG ANSWER"), question.wrong.text(), "wrongAnswer");
    addProof(column, question);
    column.addSection(tr("THE INTERVIEWER GOES ON"), question.followUp.text(), "followUp");
    if (m_course.drill().revealed() > 1) {
        column.addText(question.followUpAnswer.text(), Role::Card, "followUpAnswer");
    } else {
        column.addButton(tr("Show an answer (Space)"), Role::Plain, "reveal", [this] { reveal(); });
    }
    column.rows().addSpacing(16);
    QHBoxLayout* row = column.addRow();
    column.addButton(tr("I missed it (1)"), Role::Plain, "missed", [this] { answer(false); }, row);
    column.addButton(tr("I knew it (2)"), Role::Accent, "knew", [this] { answer(true); }, row);
}

void PracticePage::addProof(TextColumn& column, const InterviewQuestion& question) {
    const std::shared_ptr<const Lesson> lesson = m_course.lessonWithId(question.lesson);
    if (!lesson) {
        return;
    }
    const Figures figures = m_course.progress().figuresOfLesson(lesson->id);
    if (!figures.isEmpty()) {
        column.addSection(tr("FROM YOUR OWN RUN"), withFigures(lesson->verdict.text(), figures),
                          "ownRun");
    }
    column.addButton(tr("Prove it with a run"), Role::Link, "prove",
                     [this, lesson] { m_course.open(lesson); });
}

} // namespace cachestorm
