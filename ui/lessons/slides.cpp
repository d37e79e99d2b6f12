#include "ui/lessons/slides.h"

namespace cachestorm {

bool hasSlide(const Lesson& lesson, Slide slide) {
    switch (slide) {
    case Slide::Try:
        return !lesson.experiment.empty();
    case Slide::Experiment:
        return lesson.experimentScenario.has_value();
    case Slide::FollowUp:
        return !lesson.followUp.empty();
    case Slide::Situation:
    case Slide::Predict:
    case Slide::Run:
    case Slide::Verdict:
    case Slide::Replay:
    case Slide::Why:
        break;
    }
    return true;
}

bool showsTimeline(Slide slide) {
    return slide == Slide::Run || slide == Slide::Verdict || slide == Slide::Replay ||
           slide == Slide::Experiment;
}

SlideText::SlideText(const Course& course) : m_course(course), m_lesson(*course.lesson()) {
    setObjectName("slide");
    const bool alone = !showsTimeline(course.slide());
    rows().setSpacing(alone ? 20 : 4);
    switch (course.slide()) {
    case Slide::Situation:
        addText(m_lesson.title.text(), Role::Heading);
        addText(m_lesson.situation.text());
        break;
    case Slide::Predict:
        addText(tr("PREDICT"), Role::Section);
        addText(m_lesson.question.text(), Role::Heading);
        addChoices();
        break;
    case Slide::Run:
        addText(m_lesson.question.text());
        break;
    case Slide::Verdict:
        addVerdict();
        break;
    case Slide::Replay:
        addText(tr("The key moment again, slowly."));
        break;
    case Slide::Why:
        addSection(tr("WHY"), m_lesson.why.text(), "why");
        addSection(tr("IN PRODUCTION"), m_lesson.production.text());
        break;
    case Slide::Try:
        addText(tr("TRY THIS"), Role::Section);
        addText(m_lesson.experiment.text(), Role::Heading);
        break;
    case Slide::Experiment:
        addExperiment();
        break;
    case Slide::FollowUp:
        addText(tr("THE INTERVIEWER GOES ON"), Role::Section);
        addText(m_lesson.followUp.text(), Role::Heading);
        break;
    }
    if (alone) {
        rows().insertStretch(0, 2);
        rows().addStretch(3);
    }
}

void SlideText::fitInto(QSize room, int largest) {
    constexpr int smallest = 12;
    for (int size = largest; size >= smallest; size -= 2) {
        setStyleSheet(QString("QLabel { font-size: %1px; }"
                              "QLabel[role=heading] { font-size: %2px; }"
                              "QLabel[role=section], #recap { font-size: %3px; }"
                              "QLabel[role=good] { font-weight: 600; }")
                          .arg(size)
                          .arg(size * 4 / 3)
                          .arg(size * 3 / 4));
        ensurePolished();
        rows().invalidate();
        if (rows().totalHeightForWidth(room.width()) <= room.height()) {
            return;
        }
    }
}

void SlideText::addChoices() {
    if (m_lesson.number) {
        addText(tr("Write down a number."));
        // The class needs the figures in front of it.
        addText(m_lesson.situation.text(), Role::Muted, "recap");
    }
    char letter = 'A';
    for (const Lesson::Option& choice : m_lesson.choices) {
        auto* row = new QHBoxLayout;
        row->addWidget(plainLabel(QString(QChar(letter++)), Role::Muted), 0, Qt::AlignTop);
        row->addWidget(plainLabel(choice.text.text()), 1);
        rows().addLayout(row);
    }
}

void SlideText::addVerdict() {
    const std::optional<Verdict>& verdict = m_course.verdict();
    if (!verdict) {
        return;
    }
    if (!verdict->settled()) {
        addText(toQString(verdict->doubt()), Role::Warning, "doubt");
    }
    if (!verdict->asDescribed) {
        addFigures(*m_course.lessonRun(), figureRows(m_lesson, verdict->figures));
        return;
    }
    const QString answer = verdict->answer(m_lesson);
    addText(m_lesson.number ? tr("Measured: %1").arg(answer)
                            : QString("%1  %2").arg(
                                  QChar('A' + static_cast<int>(verdict->choices.front())), answer),
            Role::Good, "answer");
    addText(withFigures(m_lesson.verdict.text(), verdict->figures), Role::Plain, "verdict");
}

void SlideText::addExperiment() {
    if (!m_course.experiment()) {
        addText(m_lesson.experiment.text());
        return;
    }
    if (m_course.experiment()->run->disturbed()) {
        addText(tr("This machine was too busy for these timings to be trusted."), Role::Warning);
    }
    addFigures(*m_course.experiment()->run, m_course.experimentRows());
}

void SlideText::addFigures(const Run& run, const std::vector<FigureRow>& figures) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    int column = 1;
    for (const Analysis& analysis : run.variants()) {
        grid->addWidget(plainLabel(QString::fromStdString(analysis.variant().name), Role::Section),
                        0, column++);
    }
    for (const FigureRow& figure : figures) {
        const int row = grid->rowCount();
        grid->addWidget(plainLabel(figure.label, Role::Muted), row, 0);
        for (int index = 0; index < figure.values.size(); ++index) {
            grid->addWidget(plainLabel(figure.values[index]), row, index + 1);
        }
    }
    rows().addLayout(grid);
}

} // namespace cachestorm
