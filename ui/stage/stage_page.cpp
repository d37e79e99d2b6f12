#include "ui/stage/stage_page.h"

#include "ui/text/language.h"

#include <QMouseEvent>
#include <QShortcut>

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

/// Long enough to read a caption.
constexpr double secondsOnStep = 2.2;
/// For the whole run, were it played without resting on its steps.
constexpr double secondsToCrossRun = 8;

Value valueAfter(const Setting& setting, const Value& value) {
    if (const bool* flag = std::get_if<bool>(&value)) {
        return !*flag;
    }
    const auto found =
        std::ranges::find(setting.choices, std::get<std::string>(value), &Choice::name);
    return (found + 1 < setting.choices.end() ? *(found + 1) : setting.choices.front()).name;
}

} // namespace

StagePage::StagePage(Course& course) : m_course(course), m_session(course.session()) {
    setObjectName("stage");
    addKeys();
    m_player.setInterval(std::chrono::milliseconds(16));
    connect(&m_player, &QTimer::timeout, this, &StagePage::playOn);
    connect(&course, &Course::changed, this, &StagePage::followCourse);
    connect(&course, &Course::opened, this, [this] { m_typedGuess.clear(); });
    connect(&m_session, &Session::runGrew, this, [this] {
        if (position().part == LessonPart::Watch || position().part == LessonPart::TryIt) {
            refresh();
        }
    });
    connect(&m_session.view(), &ViewState::presentingChanged, this, &StagePage::refresh);
    connect(&m_session, &Session::noticed, this, [this](const QString& sentence) {
        m_noticed = isVisible() ? sentence : QString();
        refresh();
    });
    if (course.guess() && course.lesson()->number) {
        m_typedGuess = course.lesson()->number->format(*course.guess());
    }
    followCourse();
}

void StagePage::addKeys() {
    const auto add = [this](const char* keys, const std::function<void()>& action) {
        auto* shortcut = new QShortcut(this);
        shortcut->setKeys(QKeySequence::listFromString(keys));
        // A clicker that is held down must not run past the answer.
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, [this, action] {
            if (m_course.lesson()) {
                m_session.attempt(action);
            }
        });
    };
    add("Right; PgDown", [this] { step(1); });
    add("Left; PgUp", [this] { step(-1); });
    add("Space", [this] { playOrPause(); });
    add("Esc", [this] {
        m_session.view().setPresenting(false);
        setFocus();
    });
    std::size_t choice = 0;
    for (const char* letter : {"A", "B", "C", "D", "E", "F"}) {
        add(letter, [this, index = choice++] {
            if (position().part == LessonPart::Predict &&
                index < m_course.lesson()->choices.size()) {
                act({.action = StageAction::Choose, .index = index});
            }
        });
    }
    add("W", [this] {
        if (m_walkthrough) {
            showPart(LessonPart::TryIt);
        }
    });
}

void StagePage::followCourse() {
    const std::shared_ptr<const Run> whole = m_course.verdict() ? m_course.lessonRun() : nullptr;
    if (std::exchange(m_toldRun, whole) != whole) {
        m_player.stop();
        m_walkthrough =
            whole ? std::optional(Walkthrough::of(*m_course.lesson(), *whole)) : std::nullopt;
        if (whole && isVisible() && medium() == Medium::Window &&
            position().part == LessonPart::Watch) {
            playOrPause();
        }
    }
    refresh();
}

Medium StagePage::medium() const {
    return m_session.view().presenting() ? Medium::Slides : Medium::Window;
}

StagePosition StagePage::position() const {
    return m_walkthrough ? m_walkthrough->fitted(m_course.position()) : m_course.position();
}

double StagePage::scaleFor(QSizeF room) const {
    return stageScale(room, medium());
}

Frame StagePage::buildFrame(Typesetters& type, QSizeF room) {
    if (!m_course.lesson()) {
        return FrameBuilder(type, room).finish(0);
    }
    const Run* latest = m_session.run().get();
    const Run* written = m_course.lessonRun().get();
    const Message notice = m_session.state() == Session::State::Preparing
                               ? m_session.progress()
                               : m_course.progress().problem();
    return lessonFrame(
        {.lesson = m_course.lesson().get(),
         .medium = medium(),
         .number = m_course.numberOf(*m_course.lesson()),
         .hasNextLesson = m_course.neighbour(1) != nullptr,
         .guess = m_course.guess(),
         .typedGuess = m_typedGuess,
         .mayGuess = m_course.mayGuess(),
         .run = written,
         .verdict = m_walkthrough && m_course.verdict() ? &*m_course.verdict() : nullptr,
         .walkthrough = m_walkthrough && m_course.verdict() ? &*m_walkthrough : nullptr,
         .recorded =
             m_course.recorded() && (position().part != LessonPart::TryIt || latest == written),
         .hasRehearsal =
             position().part == LessonPart::Predict && !m_course.lesson()->rehearsal().isEmpty(),
         .playing = playing(),
         .changedRun = latest != written ? latest : nullptr,
         .liveRun = m_session.live() ? latest : nullptr,
         .notice = notice.empty() ? m_noticed : toQString(notice)},
        position(), type, room);
}

void StagePage::activate(const StageControl& control) {
    m_session.attempt([&] { act(control); });
}

void StagePage::act(const StageControl& control) {
    switch (control.action) {
    case StageAction::ShowLessons:
        m_session.view().setPresenting(false);
        Q_EMIT lessonsWanted();
        break;
    case StageAction::ShowLab:
        if (m_course.verdict() && m_session.run() == m_course.lessonRun()) {
            m_session.view().zoomTo(m_course.lesson()->evidenceIn(*m_course.lessonRun()));
        }
        Q_EMIT labWanted();
        break;
    case StageAction::ShowMenu:
        Q_EMIT menuWanted(mapToGlobal(control.box.bottomLeft().toPoint()));
        break;
    case StageAction::ShowConsole:
        Q_EMIT consoleWanted();
        break;
    case StageAction::LeaveSlides:
        m_session.view().setPresenting(false);
        break;
    case StageAction::ShowPart:
    case StageAction::ShowVariant:
    case StageAction::ShowStep:
    case StageAction::SwitchPicture:
    case StageAction::SwitchCode:
        moveTo(positionAfter(control, position()));
        if (control.bright && position().part == LessonPart::Watch && medium() == Medium::Window) {
            playOrPause();
        }
        break;
    case StageAction::Back:
    case StageAction::Forward:
        step(control.action == StageAction::Forward ? 1 : -1);
        break;
    case StageAction::PlayOrPause:
        playOrPause();
        break;
    case StageAction::Choose:
        m_course.setGuess(static_cast<double>(control.index));
        refresh();
        break;
    case StageAction::TypeGuess:
        step(1);
        break;
    case StageAction::Run:
        run();
        break;
    case StageAction::ShowRehearsal:
        if (m_course.showRehearsal()) {
            showPart(LessonPart::Watch);
        }
        break;
    case StageAction::TryChange:
        m_course.runChanged(*m_course.lesson()->experimentScenario);
        break;
    case StageAction::TryProduction:
        m_course.runChanged(*m_course.lesson()->productionScenario);
        break;
    case StageAction::TypeSetting:
    case StageAction::SwitchSetting:
        changeSetting(control);
        break;
    case StageAction::NextLesson:
        if (const std::shared_ptr<const Lesson> next = m_course.neighbour(1)) {
            m_course.open(next);
        }
        break;
    case StageAction::SwitchLanguage:
    case StageAction::Grade:
        break;
    }
}

void StagePage::edited(const StageControl& field) {
    if (field.action == StageAction::TypeGuess) {
        m_typedGuess = field.typed;
        m_course.setGuess(m_course.lesson()->number->read(field.typed));
        refresh();
    }
}

void StagePage::mousePressEvent(QMouseEvent* event) {
    if (medium() == Medium::Slides && m_course.lesson()) {
        m_session.attempt([&] { step(event->button() == Qt::RightButton ? -1 : 1); });
    }
}

void StagePage::hideEvent(QHideEvent* /*event*/) {
    m_player.stop();
}

void StagePage::moveTo(const StagePosition& position) {
    m_player.stop();
    m_noticed.clear();
    m_course.setPosition(position);
    refresh();
}

void StagePage::showPart(LessonPart part) {
    moveTo({.part = part, .picture = position().picture});
}

void StagePage::step(int direction) {
    const LessonPart part = position().part;
    std::optional<StagePosition> next;
    if (m_walkthrough) {
        next = m_walkthrough->neighbour(position(), direction);
    } else if (direction < 0 && part != LessonPart::SetUp) {
        next = StagePosition{.part = part == LessonPart::Predict ? LessonPart::SetUp
                                                                 : LessonPart::Predict,
                             .picture = position().picture};
    }
    if (next) {
        moveTo(*next);
    } else if (direction > 0) {
        // Whatever comes next must first be run or opened, which is what the bright button does.
        const auto bright = std::ranges::find_if(frame().controls, &StageControl::bright);
        if (bright != frame().controls.end()) {
            act(StageControl(*bright));
        }
    } else if (const std::shared_ptr<const Lesson> previous = m_course.neighbour(-1);
               previous && medium() == Medium::Slides) {
        m_course.open(previous);
    }
}

void StagePage::run() {
    const bool rehearsed = medium() == Medium::Slides && position().part == LessonPart::Predict &&
                           !m_course.lesson()->rehearsal().isEmpty();
    // After a rehearsal that cannot be read, the next part offers a live run.
    if (rehearsed ? m_course.showRehearsal() || !m_session.problem().empty() : m_course.run()) {
        showPart(LessonPart::Watch);
    }
}

void StagePage::changeSetting(const StageControl& control) {
    const Setting& setting = *whatIfSettings(*m_course.lesson()).at(control.index);
    const Value typed = setting.parse(control.typed.toStdString());
    Scenario changed = m_course.latestScenario();
    changed.setEverywhere(setting.name, control.isField() ? typed : valueAfter(setting, typed));
    if (m_course.runChanged(changed)) {
        setFocus();
    }
}

void StagePage::playOrPause() {
    if (!m_walkthrough || position().part != LessonPart::Watch) {
        return;
    }
    if (playing()) {
        m_player.stop();
    } else {
        StagePosition from = position();
        if (from.step + 1 == m_walkthrough->stepCount(from)) {
            from.step = 0;
            m_course.setPosition(from);
        }
        m_sinceStep.start();
        m_player.start();
    }
    refresh();
}

void StagePage::playOn() {
    StagePosition now = position();
    const double seconds = static_cast<double>(m_sinceStep.nsecsElapsed()) / 1e9;
    if (now.step + 1 >= m_walkthrough->stepCount(now)) {
        moveTo(now);
        return;
    }
    if (!now.playhead && seconds < secondsOnStep) {
        return;
    }
    m_sinceStep.start();
    bool arrived = true;
    if (now.picture == LessonPicture::Tracks) {
        const double speed = toSeconds(m_walkthrough->range.length()) / secondsToCrossRun;
        now.playhead = now.playhead ? *now.playhead + fromSeconds(seconds * speed)
                                    : m_walkthrough->trackSteps[now.step].at;
        arrived = *now.playhead >= m_walkthrough->trackSteps[now.step + 1].at;
    }
    if (arrived) {
        now.playhead.reset();
        ++now.step;
        const Sequence& sequence = m_walkthrough->sequences[now.variant];
        // It rests on the step that does the harm.
        if (now.picture == LessonPicture::Sequence && now.step == sequence.keyStep) {
            m_player.stop();
        }
    }
    m_course.setPosition(now);
    refresh();
}

} // namespace cachestorm
