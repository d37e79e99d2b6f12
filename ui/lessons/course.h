#pragma once

#include "core/text/enums.h"
#include "ui/lessons/drill.h"
#include "ui/lessons/shelf.h"
#include "ui/lessons/verdict.h"
#include "ui/session/session.h"

namespace cachestorm {

/// The lessons, the learner's progress and where they stand in the open lesson. It outlives the
/// widgets. Nothing here throws: what goes wrong becomes the session's problem.
class Course : public QObject {
    Q_OBJECT

public:
    /// The session's own, made at the first call.
    static Course& of(Session& session);

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] LearnerProgress& progress() { return m_progress; }
    [[nodiscard]] Drill& drill();
    void startDrill(const Bilingual& topic);
    void startDrillOf(const QuestionList& questions);

    /// The built-in lessons, then each teacher's folder.
    [[nodiscard]] const std::vector<Shelf>& shelves() const { return m_shelves; }
    [[nodiscard]] std::shared_ptr<const Lesson> lessonWithId(const QString& id) const;
    void addFolder(const QString& folder);
    void removeFolder(const QString& folder);
    /// Takes in what was edited in the teachers' folders.
    void reloadFolders();

    /// Null if none is open.
    [[nodiscard]] const std::shared_ptr<const Lesson>& lesson() const { return m_lesson; }
    /// Its place on its shelf, from 1; 0 if it is on none.
    [[nodiscard]] std::size_t numberOf(const Lesson& lesson) const;
    /// The lessons of a lecture, in the lecturer's order.
    [[nodiscard]] std::vector<std::shared_ptr<const Lesson>> playlist() const;
    void setPlaylist(const QStringList& ids);
    /// The open lesson's neighbour on its shelf, or in the playlist while that is presented. Null
    /// past either end.
    [[nodiscard]] std::shared_ptr<const Lesson> neighbour(int step) const;
    /// Starts it afresh. False if the user keeps unsaved edits.
    bool open(std::shared_ptr<const Lesson> lesson);

    /// A choice's index, or a number.
    [[nodiscard]] std::optional<double> guess() const { return m_guess; }
    /// Until there is a run to look at.
    [[nodiscard]] bool mayGuess() const;
    void setGuess(std::optional<double> guess);

    /// Runs the lesson as written. False if the user keeps unsaved edits.
    bool run();
    /// The same for a changed form of its scenario, with the same variants.
    bool runChanged(const Scenario& changed);
    /// The one that either of those two ran last, or else the lesson's.
    [[nodiscard]] const Scenario& latestScenario() const { return m_latestScenario; }
    /// Whether what the session is loading just now is for a lesson.
    [[nodiscard]] bool loading() const { return m_loading; }
    /// The latest run of the lesson as written, which may still be going on.
    [[nodiscard]] const std::shared_ptr<const Run>& lessonRun() const { return m_lessonRun; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return m_verdict; }
    /// Whether lessonRun() came from a file.
    [[nodiscard]] bool recorded() const { return m_recorded; }
    /// Keeps a copy of the recording in `file`, or with no file, of lessonRun().
    void attachRehearsal(const QString& file = {});
    void detachRehearsal();
    /// False if it cannot be read, or if the user keeps unsaved edits.
    bool showRehearsal();

    [[nodiscard]] const StagePosition& position() const { return m_position; }
    void setPosition(const StagePosition& position) { m_position = position; }

Q_SIGNALS:
    void opened();
    /// Anything about the open lesson but the guess and the position.
    void changed();
    void shelvesChanged();

private:
    explicit Course(Session& session);

    /// Calls `load` without taking it for the user's leaving the lesson.
    bool loadFor(const Lesson& lesson, const std::function<bool()>& load);
    void forgetLesson();
    void followSession();

    Session& m_session;
    LearnerProgress m_progress;
    std::optional<Drill> m_drill;
    std::vector<Shelf> m_shelves;

    std::shared_ptr<const Lesson> m_lesson;
    std::optional<double> m_guess;
    std::shared_ptr<const Run> m_lessonRun;
    std::optional<Verdict> m_verdict;
    Scenario m_latestScenario;
    StagePosition m_position;
    QStringList m_playlist;
    bool m_recorded = false;
    bool m_loading = false;
};

} // namespace cachestorm
