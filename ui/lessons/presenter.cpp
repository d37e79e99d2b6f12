#include "ui/lessons/presenter.h"

#include <QEvent>
#include <QPainter>
#include <QShortcut>

#include <utility>

namespace cachestorm {

Presenter::Presenter(Course& course, QWidget& parent)
    : QWidget(&parent), m_course(course), m_session(course.session()),
      m_layout(new QVBoxLayout(this)), m_title(new ElidedLabel(Role::Muted)),
      m_recorded(plainLabel(tr("Recorded, not live"), Role::WarningBanner)),
      m_runLive(quietButton(tr("Run it live"), Role::Link)),
      m_problem(plainLabel({}, Role::ErrorBanner)), m_timeline(new TimelineView),
      m_hint(new ElidedLabel(Role::Muted)) {
    setObjectName("presenter");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_NoMousePropagation);
    setFocusPolicy(Qt::StrongFocus);
    m_recorded->setObjectName("recorded");
    m_recorded->setWordWrap(false);
    QPushButton* leave = quietButton(tr("Leave (Esc)"), Role::Link);

    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_recorded);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_hint, 1);
    bottom->addWidget(m_runLive);
    bottom->addWidget(leave);
    m_layout->setContentsMargins(16, 8, 16, 4);
    m_layout->setSpacing(4);
    m_layout->addLayout(top);
    m_layout->addWidget(m_problem);
    m_layout->addWidget(m_timeline, 1);
    m_layout->addLayout(bottom);

    for (const auto& [key, direction] : {std::pair{Qt::Key_PageDown, 1}, {Qt::Key_PageUp, -1}}) {
        auto* shortcut = new QShortcut(key, this, [this, by = direction] { step(by); });
        // A clicker that is held down must not run past the answer.
        shortcut->setAutoRepeat(false);
    }
    connect(leave, &QPushButton::clicked, this, [this] { m_session.view().setPresenting(false); });
    connect(m_runLive, &QPushButton::clicked, this, [this] {
        if (m_course.run()) {
            m_course.setSlide(Slide::Run);
        }
    });
    connect(&course, &Course::changed, this, &Presenter::refresh);
    connect(&m_session, &Session::problemChanged, this, &Presenter::refresh);
    connect(&m_session.view(), &ViewState::presentingChanged, this, &Presenter::refresh);
    connect(&m_session, &Session::runGrew, this, [this] {
        if (m_shown == m_session.run()) {
            m_timeline->refresh(true);
        }
    });
    connect(&m_playback, &Playback::moved, this,
            [this] { m_timeline->setPlayhead(m_playback.playhead()); });
    connect(m_timeline, &TimelineView::scrubbed, this, [this](Time at) { m_playback.seek(at); });
    parent.installEventFilter(this);
    refresh();
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    }
    return QWidget::eventFilter(watched, event);
}

void Presenter::resizeEvent(QResizeEvent* /*event*/) {
    fitText();
}

void Presenter::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), Theme::current().plot);
}

void Presenter::step(int direction) {
    const Slide from = m_course.slide();
    if (from == Slide::Run && direction > 0 && !m_course.verdict()) {
        // There is nothing to reveal yet. After a failure or a stop, this is another try.
        if (!m_session.live()) {
            m_course.run();
        }
        return;
    }
    for (int to = raw(from) + direction; to >= 0 && to < std::ssize(allOf<Slide>);
         to += direction) {
        if (hasSlide(*m_course.lesson(), static_cast<Slide>(to))) {
            enter(static_cast<Slide>(to), direction);
            return;
        }
    }
    if (const std::shared_ptr<const Lesson> next = m_course.neighbour(direction)) {
        m_course.open(next);
    }
}

void Presenter::enter(Slide slide, int direction) {
    const bool settled = m_course.verdict() && m_course.verdict()->settled();
    const bool rehearsed =
        slide == Slide::Run && !m_course.rehearsal().isEmpty() && !m_course.verdict();
    bool keptEdits = false;
    if (rehearsed) {
        // After a rehearsal that cannot be read, the slide offers a live run.
        keptEdits = !m_course.showRehearsal() && m_session.problem().empty();
    } else if (slide == Slide::Run && !settled && !m_session.live()) {
        keptEdits = !m_course.run();
    } else if (slide == Slide::Experiment && (direction > 0 || !m_course.experiment())) {
        keptEdits = !m_course.runExperiment();
    }
    if (keptEdits) {
        return;
    }
    m_playback.seek({});
    m_course.setSlide(slide);
    if (rehearsed) {
        play({}, 1);
    } else if (slide == Slide::Replay && m_course.verdict()) {
        const TimeRange range = m_course.lesson()->evidenceIn(*m_course.lessonRun());
        m_timeline->showRange(range);
        play(range, slowReplaySpeed(range));
    } else if (!m_session.live()) {
        m_timeline->fit();
    }
}

void Presenter::play(TimeRange range, double speed) {
    m_playback.setSpeed(speed);
    m_playback.play(range);
}

void Presenter::refresh() {
    const bool wanted = m_course.lesson() && m_session.view().presenting();
    if (m_text != nullptr) {
        delete std::exchange(m_text, nullptr);
    }
    if (!wanted) {
        m_playback.pause();
        hide();
        return;
    }
    const Slide slide = m_course.slide();
    const bool withTimeline = showsTimeline(slide);
    const bool recorded = withTimeline && slide != Slide::Experiment && m_course.recorded();
    const Lesson& lesson = *m_course.lesson();
    m_title->setText((slide == Slide::Situation ? lesson.chapter : lesson.title).text());
    m_recorded->setVisible(recorded);
    m_runLive->setVisible(recorded);
    m_problem->setText(toQString(m_session.problem()));
    m_problem->setVisible(!m_session.problem().empty());
    m_hint->setText(hint());
    m_text = new SlideText(m_course);
    m_layout->insertWidget(m_layout->indexOf(m_timeline), m_text, withTimeline ? 0 : 1);
    m_timeline->setVisible(withTimeline);
    showRun();
    setGeometry(parentWidget()->rect());
    fitText();
    m_text->show();
    show();
    raise();
    setFocus();
}

void Presenter::showRun() {
    const std::shared_ptr<const Run> run =
        m_course.slide() < Slide::Experiment ? m_course.lessonRun() : m_session.run();
    const bool live = m_session.live() && run == m_session.run();
    if (std::exchange(m_shown, run) != run) {
        m_timeline->setRun(run, live);
        m_playback.setRun(run);
    }
    m_timeline->setTracks(m_course.lesson()->tracks);
    m_timeline->refresh(live);
}

void Presenter::fitText() {
    if (m_text == nullptr) {
        return;
    }
    const bool caption = showsTimeline(m_course.slide());
    const int side = caption ? 0 : width() / 20;
    const int across = width() - m_layout->contentsMargins().left() * 2;
    m_text->rows().setContentsMargins(side, 0, side, 4);
    m_text->fitInto({across, caption ? height() / 5 : height() * 5 / 6},
                    height() / (caption ? 32 : 24));
}

QString Presenter::hint() const {
    const Slide slide = m_course.slide();
    if (showsTimeline(slide) && m_session.state() == Session::State::Preparing) {
        return tr("Starting the servers…");
    }
    if (slide == Slide::Run) {
        return m_session.live()     ? tr("Running…")
               : m_course.verdict() ? tr("Page Down: the answer")
                                    : tr("Page Down: run it");
    }
    if (slide == Slide::Verdict && m_course.verdict() && !m_course.verdict()->settled()) {
        return tr("Page Up: run it again. Page Down: go on");
    }
    if (slide == Slide::Predict || (slide == Slide::Try && m_course.lesson()->experimentScenario)) {
        return tr("Page Down: run it");
    }
    if (slide == Slide::FollowUp) {
        return m_course.neighbour(1) ? tr("Page Down: the next lesson") : tr("The end");
    }
    return tr("Page Down: go on. Page Up: go back");
}

} // namespace cachestorm
