#include "ui/lessons/course.h"

#include "ui/library/builtin_scenarios.h"

#include <QCryptographicHash>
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

QStringList teachersFolders() {
    return QSettings().value(lessonFoldersKey).toStringList();
}

} // namespace

Course& Course::of(Session& session) {
    auto* course = session.findChild<Course*>();
    return course != nullptr ? *course : *new Course(session);
}

Course::Course(Session& session)
    : QObject(&session), m_session(session), m_shelves{Shelf::load(Shelf::builtIn)} {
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

std::shared_ptr<const Lesson> Course::neighbour(int step) const {
    for (const Shelf& shelf : m_shelves) {
        const auto found = std::ranges::find(shelf.lessons, m_lesson->id, &Lesson::id);
        const std::ptrdiff_t index = (found - shelf.lessons.begin()) + step;
        if (found != shelf.lessons.end() && index >= 0 && index < std::ssize(shelf.lessons)) {
            return shelf.lessons[static_cast<std::size_t>(index)];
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
    Q_EMIT changed();
    Q_EMIT opened();
    return true;
}

bool Course::mayGuess() const {
    return !m_verdict && !m_experiment && !m_session.live();
}

void Course::setGuess(std::optional<double> guess) {
    if (mayGuess()) {
        m_guess = guess;
    }
}

bool Course::run() {
    return start(m_lesson->scenario);
}

bool Course::runExperiment() {
    return start(*m_lesson->experimentScenario);
}

bool Course::start(const Scenario& written) {
    if (!loadFor(*m_lesson, [&] { return m_session.load(m_lesson->named(written)); })) {
        return false;
    }
    m_session.start();
    return true;
}

std::vector<FigureRow> Course::experimentRows() const {
    // Figures are paired by position, which means nothing once a variant was added or removed.
    const bool comparable =
        m_verdict && m_experiment->run->variants().size() == m_lessonRun->variants().size();
    return figureRows(*m_lesson, m_experiment->figures,
                      comparable ? m_verdict->figures : Figures());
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
    m_experiment.reset();
    m_recorded = false;
    m_slide = Slide::Situation;
}

void Course::followSession() {
    const std::shared_ptr<const Run> shown = m_session.run();
    const Session::State state = m_session.state();
    const bool complete =
        (state == Session::State::Finished || state == Session::State::Recorded) &&
        !shown->recording().info.interrupted;
    m_experiment.reset();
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
    } else if (complete) {
        m_experiment = Experiment{shown, figuresOf(*shown)};
    }
    Q_EMIT changed();
}

QString Course::attachedFile() const {
    const QByteArray name =
        QCryptographicHash::hash(m_lesson->id.toUtf8(), QCryptographicHash::Sha1).toHex();
    return LearnerProgress::usualFolder() + "/rehearsals/" + name + ".storm";
}

QString Course::rehearsal() const {
    for (const QString& file : {attachedFile(), m_lesson->folder + "/rehearsal.storm"}) {
        if (QFileInfo(file).isFile()) {
            return file;
        }
    }
    return {};
}

bool Course::mayDetachRehearsal() const {
    return rehearsal() == attachedFile();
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
        const QFileInfo target(attachedFile());
        QDir().mkpath(target.path());
        saveRecording(kept->recording(), target.filesystemFilePath());
    });
    Q_EMIT changed();
}

void Course::detachRehearsal() {
    QFile::remove(attachedFile());
    Q_EMIT changed();
}

bool Course::showRehearsal() {
    std::shared_ptr<Run> recorded;
    const bool read = m_session.attempt([&] {
        Recording recording = openRecording(QFileInfo(rehearsal()).filesystemFilePath());
        recording.scenario = withoutExpectations(recording.scenario.value_or(Scenario()));
        recorded = std::make_shared<Run>(std::move(recording));
    });
    if (!read || !loadFor(*m_lesson, [&] { return m_session.loadRecorded(recorded); })) {
        return false;
    }
    if (m_lessonRun != recorded) {
        m_session.setProblem(Message::tr("The lesson has changed since this rehearsal was "
                                         "recorded. Run it and attach the new run."));
    }
    return true;
}

void Course::setSlide(Slide slide) {
    m_slide = slide;
    Q_EMIT changed();
}

double slowReplaySpeed(TimeRange range) {
    constexpr double usualSeconds = 10;
    return std::clamp(toSeconds(range.length()) / usualSeconds, Playback::slowest, 0.5);
}

} // namespace cachestorm
