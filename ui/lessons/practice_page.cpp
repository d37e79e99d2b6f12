#include "ui/lessons/practice_page.h"

#include "ui/lessons/question_browser.h"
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
    const bool asking = !m_browsing && m_course.drill().current() != nullptr;
    if (m_browsing && event->key() == Qt::Key_Escape) {
        browse(false);
    } else if (asking && event->key() == Qt::Key_Space) {
        reveal();
    } else if (asking && (event->key() == Qt::Key_1 || event->key() == Qt::Key_2) &&
               m_course.drill().revealed() > 0) {
        answer(event->key() == Qt::Key_2);
    } else {
        RebuiltPage::keyPressEvent(event);
    }
}

void PracticePage::practise(const QuestionList& questions) {
    m_course.startDrillOf(questions);
    browse(false);
}

void PracticePage::browse(bool browsing) {
    m_browsing = browsing;
    rebuild();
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
    QuestionBrowser* browser = nullptr;
    if (m_browsing) {
        browser =
            new QuestionBrowser(m_course.progress(), m_search,
                                [this](const QuestionList& questions) { practise(questions); });
        connect(browser, &QuestionBrowser::searched, this,
                [this](const QString& search) { m_search = search; });
        column->rows().addWidget(browser, 1);
    } else if (const InterviewQuestion* question = m_course.drill().current()) {
        addQuestion(*column, *question);
    } else {
        addSummary(*column);
    }
    replaceContent(centred(column, 860));
    if (browser != nullptr) {
        browser->setFocus();
    }
}

void PracticePage::addQuestion(TextColumn& column, const InterviewQuestion& question) {
    const bool missed = m_course.progress().ofQuestion(question.id) == Standing::Missed;
    column.addText(missed ? tr("%1 · missed last time").arg(question.topic.text())
                          : question.topic.text(),
                   Role::Section);
    column.addText(question.ask.text(), Role::Heading, "ask");
    if (m_course.drill().revealed() > 0) {
        addAnswer(column, question);
        return;
    }
    column.addText(tr("Say your answer aloud, in about 30 seconds."), Role::Muted);
    QHBoxLayout* row = column.addRow();
    column.addButton(
        tr("Show an answer (Space)"), Role::Accent, "reveal", [this] { reveal(); }, row);
    if (m_course.drill().asked() > 0) {
        column.addButton(
            tr("End the round"), Role::Link, "endRound",
            [this] {
                m_course.drill().end();
                rebuild();
            },
            row);
    }
}

void PracticePage::addSummary(TextColumn& column) {
    const Drill& drill = m_course.drill();
    const QuestionList missed = drill.missed();
    column.addText(tr("You knew %1 of %2 at the first try.")
                       .arg(drill.asked() - missed.size())
                       .arg(drill.asked()),
                   Role::Heading, "roundSummary");
    QHBoxLayout* row = column.addRow();
    if (!missed.empty()) {
        column.addButton(
            tr("Practise the missed ones"), Role::Accent, "practiseMissed",
            [this, missed] { practise(missed); }, row);
    }
    column.addButton(
        tr("Another round"), missed.empty() ? Role::Accent : Role::Plain, "again",
        [this] {
            m_course.startDrill(m_course.drill().topic().value_or(Bilingual()));
            rebuild();
        },
        row);
    for (const InterviewQuestion* question : missed) {
        column.rows().addSpacing(12);
        column.addText(question->ask.text(), Role::Heading, "missedAsk");
        column.addText(question->answer.text(), Role::Card);
        addProof(column, *question);
    }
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
    chooser->setPlaceholderText(tr("Choose a topic"));
    const std::optional<Bilingual>& topic = m_course.drill().topic();
    chooser->setCurrentIndex(
        topic ? static_cast<int>(std::ranges::find(topics, *topic) - topics.begin()) : -1);
    connect(chooser, &QComboBox::activated, this, [this, topics](int index) {
        m_course.startDrill(topics.at(static_cast<std::size_t>(index)));
        browse(false);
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
    column
        .addButton(
            tr("Ten for tomorrow"), Role::Plain, "tenForTomorrow",
            [this] { practise(tenForTomorrow()); }, row)
        ->setToolTip(tr("The ten questions to know if you have time for no more"));
    column.addButton(
        m_browsing ? tr("Back to the round") : tr("List and search"), Role::Plain, "browse",
        [this] { browse(!m_browsing); }, row);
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
