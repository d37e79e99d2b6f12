#include "ui/lessons/course.h"

#include "core/history/recording.h"

#include "ui/library/builtin_scenarios.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QScopedValueRollback>
#include <QSettings>

#include <algorithm>

namespace cachestorm {
namespace {

constexpr const char* lessonFoldersKey = "lessons/folders";

constexpr const char* playlistKey = "lessons/playlist";

QStringList teachersFolders() {
    return QSettings().value(lessonFoldersKey).toStringList();
}

} // namespace

Course& Course::of(Session& session) {
    auto* course = session.findChild<Course*>();
    return course != nullptr ? *course : *new Course(session);
}

Course::Course(Session& session)
    : QObject(&session), m_session(session), m_shelves{Shelf::load(Shelf::builtIn)},
      m_playlist(QSettings().value(playlistKey).toStringList()) {
    reloadFolders();
    connect(&session, &Session::loaded, this, [this] {
        if (!m_loading && m_lesson) {
            forgetLesson();
            Q_EMIT changed();
        }
    });
    connect(&session, &Session::stateChanged, this, [this] {
        if (m_lesson) {
            m_session.attempt([this] { followSession(); });
        }
    });
}

Drill& Course::drill() {
    if (!m_drill) {
        startDrill({});
    }
    return *m_drill;
}

void Course::startDrill(const Bilingual& topic) {
    m_drill = Drill(m_progress, topic, QRandomGenerator::global()->generate());
}

void Course::startDrillOf(const QuestionList& questions) {
    m_drill = Drill(m_progress, questions);
}

std::shared_ptr<const Lesson> Course::lessonWithId(const QString& id) const {
    for (const Shelf& shelf : m_shelves) {
        const auto found = std::ranges::find(shelf.lessons, id, &Lesson::id);
        if (found != shelf.lessons.end()) {
            return *found;
        }
    }
    return nullptr;
}

void Course::addFolder(const QString& folder) {
    QStringList folders = teachersFolders() << QDir(folder).absolutePath();
    folders.removeDuplicates();
    QSettings().setValue(lessonFoldersKey, folders);
    reloadFolders();
}

void Course::removeFolder(const QString& folder) {
    QStringList folders = teachersFolders();
    folders.removeAll(folder);
    QSettings().setValue(lessonFoldersKey, folders);
    reloadFolders();
}

void Course::reloadFolders() {
    m_shelves.resize(1);
    for (const QString& folder : teachersFolders()) {
        m_shelves.push_back(Shelf::load(folder));
    }
    Q_EMIT shelvesChanged();
}

std::size_t Course::numberOf(const Lesson& lesson) const {
    for (const Shelf& shelf : m_shelves) {
        const auto found = std::ranges::find(shelf.lessons, lesson.id, &Lesson::id);
        if (found != shelf.lessons.end()) {
            return static_cast<std::size_t>(found - shelf.lessons.begin()) + 1;
        }
    }
    return 0;
}

std::vector<std::shared_ptr<const Lesson>> Course::playlist() const {
    std::vector<std::shared_ptr<const Lesson>> lessons;
    for (const QString& id : m_playlist) {
        if (std::shared_ptr<const Lesson> lesson = lessonWithId(id)) {
            lessons.push_back(std::move(lesson));
        }
    }
    return lessons;
}

void Course::setPlaylist(const QStringList& ids) {
    m_playlist = ids;
    QSettings().setValue(playlistKey, ids);
    Q_EMIT changed();
}

std::shared_ptr<const Lesson> Course::neighbour(int step) const {
    std::vector<std::vector<std::shared_ptr<const Lesson>>> orders;
    if (m_session.view().presenting()) {
        orders.push_back(playlist());
    }
    std::ranges::transform(m_shelves, std::back_inserter(orders), &Shelf::lessons);
    for (const auto& lessons : orders) {
        const auto found = std::ranges::find(lessons, m_lesson->id, &Lesson::id);
        if (found != lessons.end()) {
            const std::ptrdiff_t index = (found - lessons.begin()) + step;
            return index >= 0 && index < std::ssize(lessons)
                       ? lessons[static_cast<std::size_t>(index)]
                       : nullptr;
        }
    }
    return nullptr;
}

bool Course::open(std::shared_ptr<const Lesson> lesson) {
    if (!loadFor(*lesson, [&] { return m_session.load(lesson->named(lesson->scenario)); })) {
        return false;
    }
    forgetLesson();
    m_lesson = std::move(lesson);
    m_latestScenario = m_lesson->scenario;
    m_position = {.picture = m_lesson->picture};
    Q_EMIT changed();
    Q_EMIT opened();
    return true;
}

bool Course::mayGuess() const {
    // A changed run gives the answer away too.
    return !m_verdict && !m_session.live() &&
           (!m_session.hasData() || m_session.run() == m_lessonRun);
}

void Course::setGuess(std::optional<double> guess) {
    if (mayGuess()) {
        m_guess = guess;
    }
}

bool Course::run() {
    return runChanged(m_lesson->scenario);
}

bool Course::runChanged(const Scenario& changed) {
    if (!loadFor(*m_lesson, [&] { return m_session.load(m_lesson->named(changed)); })) {
        return false;
    }
    m_latestScenario = changed;
    m_session.start();
    return true;
}

bool Course::loadFor(const Lesson& lesson, const std::function<bool()>& load) {
    const QScopedValueRollback loading(m_loading, true);
    if (!load()) {
        return false;
    }
    m_session.view().setTracks(lesson.tracks);
    m_session.view().setSettings(lesson.settings);
    return true;
}

void Course::forgetLesson() {
    m_lesson.reset();
    m_guess.reset();
    m_lessonRun.reset();
    m_verdict.reset();
    m_recorded = false;
}

void Course::followSession() {
    const std::shared_ptr<const Run> shown = m_session.run();
    const Session::State state = m_session.state();
    const bool complete =
        (state == Session::State::Finished || state == Session::State::Recorded) &&
        !shown->recording().info.interrupted;
    if (shown && m_lesson->isPlayedBy(*shown)) {
        m_lessonRun = shown;
        m_recorded = state == Session::State::Recorded;
        m_verdict = complete ? std::optional(Verdict::of(*m_lesson, *shown)) : std::nullopt;
        if (m_verdict && m_verdict->settled() && !m_recorded) {
            const Standing graded = m_guess && m_verdict->confirms(*m_lesson, *m_guess)
                                        ? Standing::Known
                                        : Standing::Missed;
            m_progress.noteLesson(m_lesson->id, m_guess ? graded : Standing::Seen,
                                  m_verdict->figures);
        }
    }
    Q_EMIT changed();
}

void Course::attachRehearsal(const QString& file) {
    m_session.attempt([&] {
        const std::shared_ptr<const Run> kept =
            file.isEmpty()
                ? m_lessonRun
                : std::make_shared<Run>(openRecording(QFileInfo(file).filesystemFilePath()));
        if (!m_lesson->isPlayedBy(*kept) || kept->recording().info.interrupted) {
            throw badInput(Message::tr("That recording is not a whole run of this lesson as it is "
                                       "written, so it was not attached."));
        }
        const QFileInfo target(m_lesson->attachedRehearsal());
        QDir().mkpath(target.path());
        saveRecording(kept->recording(), target.filesystemFilePath());
    });
    Q_EMIT changed();
}

void Course::detachRehearsal() {
    QFile::remove(m_lesson->attachedRehearsal());
    Q_EMIT changed();
}

bool Course::showRehearsal() {
    std::shared_ptr<Run> recorded;
    const bool read = m_session.attempt([&] { recorded = m_lesson->openRehearsal(); });
    if (!read || !loadFor(*m_lesson, [&] { return m_session.loadRecorded(recorded); })) {
        return false;
    }
    if (m_lessonRun != recorded) {
        m_session.setProblem(Message::tr("The lesson has changed since this rehearsal was "
                                         "recorded. Run it and attach the new run."));
    }
    return true;
}

} // namespace cachestorm
