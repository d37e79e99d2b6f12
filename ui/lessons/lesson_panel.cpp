#include "ui/lessons/lesson_panel.h"

#include "ui/widgets/clickable_row.h"

#include <QButtonGroup>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QRadioButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTimer>

namespace cachestorm {
namespace {

/// Reads a number as people type it: "1,000", full-width digits, "1.5 s" for a time.
std::optional<double> typedGuess(const Measure& measure, const QString& typed) {
    QString text = typed.normalized(QString::NormalizationForm_KC).replace(u'。', '.');
    text.remove(QRegularExpression(R"((?<=\d),(?=\d{3}(?!\d)))"));
    try {
        const Condition exact =
            Condition::parse((measure.name() + "=" + text).toStdString(), measure.variant + 1);
        const bool isNumber = !exact.other && exact.range.low == exact.range.high;
        return isNumber && exact.range.low >= 0 ? std::optional(exact.range.low) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

LessonPanel::LessonPanel(Course& course) : m_course(course) {
    setObjectName("lessonPanel");
    connect(&course, &Course::changed, this, &LessonPanel::rebuild);
    connect(&course, &Course::opened, this, [this] { verticalScrollBar()->setValue(0); });
    rebuild();
}

void LessonPanel::rebuild() {
    auto* column = new TextColumn(12);
    const Lesson* lesson = m_course.lesson().get();
    if (lesson == nullptr) {
        replaceContent(column);
        return;
    }
    column->addText(lesson->chapter.text(), Role::Section);
    column->addText(lesson->title.text(), Role::Heading, "lessonTitle");
    column->addText(lesson->situation.text());
    column->addSection(tr("PREDICT"), lesson->question.text());
    lesson->number ? addNumber(*column) : addChoices(*column);
    addRunButton(*column);

    QWidget* news = nullptr;
    if (m_course.verdict()) {
        news = addVerdict(*column);
        column->addSection(tr("WHY"), lesson->why.text(), "why");
        column->addSection(tr("IN PRODUCTION"), lesson->production.text());
    }
    if (QWidget* results = addExperiment(*column)) {
        news = results;
    }
    if (m_course.verdict()) {
        addFollowUp(*column);
    }
    column->rows().addStretch();
    addLecturersMenu(*column);
    replaceContent(column);
    if (news != nullptr && !m_course.session().live()) {
        // Its place is known once the layout has settled.
        QTimer::singleShot(0, news, [this, news] {
            if (widget()->isAncestorOf(news)) {
                verticalScrollBar()->setValue(news->y() - 8);
            }
        });
    }
}

void LessonPanel::addChoices(TextColumn& column) {
    const std::optional<Verdict>& verdict = m_course.verdict();
    auto* group = new QButtonGroup(&column);
    for (const Lesson::Option& choice : m_course.lesson()->choices) {
        const int index = static_cast<int>(group->buttons().size());
        auto* radio = new QRadioButton;
        radio->setChecked(m_course.guess() == index);
        radio->setEnabled(m_course.mayGuess());
        group->addButton(radio, index);
        auto* row = new ClickableRow(radio, choice.text.text());
        row->setObjectName(QString("choice%1").arg(index));
        if (verdict && verdict->settled() && verdict->confirms(*m_course.lesson(), index)) {
            row->label().setText("✓ " + choice.text.text());
            setRole(&row->label(), Role::Good);
        }
        column.rows().addWidget(row);
    }
    connect(group, &QButtonGroup::idClicked, this, [this](int index) { setGuess(index); });
}

void LessonPanel::addNumber(TextColumn& column) {
    const Measure measure = *m_course.lesson()->number;
    auto* field = new QLineEdit(m_course.guess() ? measure.format(*m_course.guess()) : QString());
    field->setObjectName("guess");
    field->setAccessibleName(m_course.lesson()->question.text());
    field->setPlaceholderText(measure.unit() == MetricUnit::Milliseconds ? tr("A time, as 250 ms")
                              : measure.unit() == MetricUnit::Ratio      ? tr("A share, as 25%")
                                                                         : tr("A number"));
    field->setMaxLength(20);
    field->setEnabled(m_course.mayGuess());
    connect(field, &QLineEdit::textEdited, this, [this, field, measure](const QString& text) {
        setGuess(typedGuess(measure, text));
        setRole(field, m_course.guess() || text.isEmpty() ? Role::Plain : Role::Error);
    });
    connect(field, &QLineEdit::returnPressed, this, [this] { m_run->click(); });
    column.rows().addWidget(field);
}

void LessonPanel::setGuess(std::optional<double> guess) {
    m_course.setGuess(guess);
    m_run->setEnabled(guess.has_value());
}

void LessonPanel::addRunButton(TextColumn& column) {
    const bool live = m_course.session().live();
    if (!m_course.verdict()) {
        m_run = column.addButton(live ? tr("Running…") : tr("Run it and see"), Role::Accent, "run",
                                 [this] { m_course.run(); });
        m_run->setEnabled(!live && (m_course.guess() || !m_course.mayGuess()));
    }
    if (!m_course.rehearsal().isEmpty() && !m_course.recorded()) {
        column.addButton(tr("Show the rehearsal"), Role::Link, "showRehearsal",
                         [this] { m_course.showRehearsal(); });
    }
}

QWidget* LessonPanel::addVerdict(TextColumn& column) {
    const Lesson& lesson = *m_course.lesson();
    const Verdict& verdict = *m_course.verdict();
    column.rows().addSpacing(8);
    QWidget* top = column.addText(tr("WHAT HAPPENED"), Role::Section);
    if (m_course.recorded()) {
        column.addText(tr("This is a recording, not a live run."), Role::InfoBanner, "recorded");
    }
    if (!verdict.settled()) {
        column.addText(toQString(verdict.doubt()), Role::WarningBanner, "doubt");
        column.addButton(tr("Run it again"), Role::Accent, "run", [this] { m_course.run(); });
    } else if (const std::optional<double> guess = m_course.guess()) {
        const bool right = verdict.confirms(lesson, *guess);
        column.addText(right ? tr("✓ You predicted it.") : tr("✗ Not what you predicted."),
                       right ? Role::InfoBanner : Role::WarningBanner, right ? "right" : "wrong");
        if (lesson.number) {
            column.addText(tr("You said %1; the run measured %2.")
                               .arg(lesson.number->format(*guess), verdict.answer(lesson)));
        }
    }
    if (verdict.asDescribed) {
        column.addText(withFigures(lesson.verdict.text(), verdict.figures), Role::Plain, "verdict");
    } else {
        addFigures(column, *m_course.lessonRun(), figureRows(lesson, verdict.figures));
    }
    if (m_course.session().run() == m_course.lessonRun()) {
        QHBoxLayout* row = column.addRow();
        column.addButton(
            tr("Show me"), Role::Plain, "evidence", [this] { showEvidence(false); }, row);
        column.addButton(
            tr("Replay slowly"), Role::Plain, "replay", [this] { showEvidence(true); }, row);
    } else if (verdict.settled()) {
        column.addButton(tr("Run it as written again"), Role::Link, "run",
                         [this] { m_course.run(); });
    }
    return top;
}

void LessonPanel::showEvidence(bool replay) {
    Session& session = m_course.session();
    const TimeRange range = m_course.lesson()->evidenceIn(*m_course.lessonRun());
    if (replay) {
        session.replay(range, slowReplaySpeed(range));
    } else {
        session.playback().seek({});
        session.view().zoomTo(range);
    }
}

QWidget* LessonPanel::addExperiment(TextColumn& column) {
    const Lesson& lesson = *m_course.lesson();
    if (m_course.verdict()) {
        column.addSection(tr("TRY THIS"), lesson.experiment.text());
        if (lesson.experimentScenario) {
            column
                .addButton(tr("Try it"), Role::Plain, "try", [this] { m_course.runExperiment(); })
                ->setEnabled(!m_course.session().live());
        }
    }
    if (!m_course.experiment()) {
        return nullptr;
    }
    QWidget* top = column.addText(tr("With the change:"), Role::Muted, "experiment");
    if (m_course.experiment()->run->disturbed()) {
        column.addText(tr("This machine was too busy for these timings to be trusted."),
                       Role::WarningBanner);
    }
    addFigures(column, *m_course.experiment()->run, m_course.experimentRows());
    return top;
}

void LessonPanel::addFigures(TextColumn& column, const Run& run,
                             const std::vector<FigureRow>& rows) {
    const std::vector<Analysis>& variants = run.variants();
    auto* card = new QFrame;
    card->setObjectName("figures");
    setRole(card, Role::Card);
    auto* grid = new QGridLayout(card);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    for (const FigureRow& row : rows) {
        QLabel* heading = plainLabel(row.label, Role::Section);
        heading->setContentsMargins(0, grid->count() == 0 ? 0 : 8, 0, 0);
        grid->addWidget(heading, grid->rowCount(), 0, 1, 2);
        for (qsizetype index = 0;
             index < std::min<qsizetype>(row.values.size(), std::ssize(variants)); ++index) {
            const int line = grid->rowCount();
            const std::string& name = variants[static_cast<std::size_t>(index)].variant().name;
            auto* label = new ElidedLabel(Role::Plain);
            label->setText(QString::fromStdString(name));
            grid->addWidget(label, line, 0);
            grid->addWidget(new QLabel(row.values[index]), line, 1, Qt::AlignRight);
        }
    }
    column.rows().addWidget(card);
}

void LessonPanel::addFollowUp(TextColumn& column) {
    column.addSection(tr("THE INTERVIEWER GOES ON"), m_course.lesson()->followUp.text());
    if (m_course.lesson()->offersConsole) {
        column.addButton(tr("Open the console"), Role::Plain, "openConsole",
                         [this] { Q_EMIT consoleWanted(); });
    }
    if (const std::shared_ptr<const Lesson> next = m_course.neighbour(1)) {
        column.addButton(tr("Next lesson"), Role::Accent, "next",
                         [this, next] { m_course.open(next); });
    }
    column.addButton(tr("Start this one over"), Role::Link, "startOver",
                     [this] { m_course.open(m_course.lesson()); });
    if (!m_course.progress().problem().empty()) {
        column.addText(toQString(m_course.progress().problem()), Role::WarningBanner);
    }
}

void LessonPanel::addLecturersMenu(TextColumn& column) {
    auto* menu = new QMenu(&column);
    menu->addAction(tr("Present this lesson"), this,
                    [this] { m_course.session().view().setPresenting(true); });
    menu->addSeparator();
    menu->addAction(tr("Keep this run as the rehearsal"), this,
                    [this] { m_course.attachRehearsal(); })
        ->setEnabled(m_course.verdict() && !m_course.recorded());
    // Queued, since this menu may be gone by the time that the dialog closes.
    connect(
        menu->addAction(tr("Attach a recording…")), &QAction::triggered, this,
        [this] {
            const QString file = QFileDialog::getOpenFileName(this, tr("Attach a recording"), {},
                                                              tr("Recordings") + " (*.storm)");
            if (!file.isEmpty()) {
                m_course.attachRehearsal(file);
            }
        },
        Qt::QueuedConnection);
    menu->addAction(tr("Detach the rehearsal"), this, [this] { m_course.detachRehearsal(); })
        ->setEnabled(m_course.mayDetachRehearsal());
    column.rows().addSpacing(8);
    column.addButton(tr("For lecturers…"), Role::Link, "lecturers",
                     [menu] { menu->popup(QCursor::pos()); });
}

} // namespace cachestorm
