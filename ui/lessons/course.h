#pragma once

#include "core/text/enums.h"
#include "ui/lessons/drill.h"
#include "ui/lessons/shelf.h"
#include "ui/lessons/verdict.h"
#include "ui/session/session.h"

namespace cachestorm {

/// The screens of a lesson in presenter mode, in order.
NAMED_ENUM(Slide, Situation, Predict, Run, Verdict, Replay, Why, Try, Experiment, FollowUp);

/// A whole run that was changed from the lesson's.
struct Experiment {
    std::shared_ptr<const Run> run;
    Figures figures;
};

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

    /// The built-in lessons, then each teacher's folder.
    [[nodiscard]] const std::vector<Shelf>& shelves() const { return m_shelves; }
    [[nodiscard]] std::shared_ptr<const Lesson> lessonWithId(const QString& id) const;
    void addFolder(const QString& folder);
    void removeFolder(const QString& folder);
    /// Takes in what was edited in the teachers' folders.
    void reloadFolders();

    /// Null if none is open.
    [[nodiscard]] const std::shared_ptr<const Lesson>& lesson() const { return m_lesson; }
    /// The open lesson's neighbour on its shelf; null past either end.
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
    bool runExperiment();
    /// The latest run of the lesson as written, which may still be going on.
    [[nodiscard]] const std::shared_ptr<const Run>& lessonRun() const { return m_lessonRun; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return m_verdict; }
    /// Whether lessonRun() came from a file.
    [[nodiscard]] bool recorded() const { return m_recorded; }
    /// The session's run, if that is one.
    [[nodiscard]] const std::optional<Experiment>& experiment() const { return m_experiment; }
    /// Its figures beside those of the lesson as written. There must be an experiment().
    [[nodiscard]] std::vector<FigureRow> experimentRows() const;

    /// The open lesson's recording; empty if it has none.
    [[nodiscard]] QString rehearsal() const;
    /// False for one that came in the lesson's own folder.
    [[nodiscard]] bool mayDetachRehearsal() const;
    /// Keeps a copy of the recording in `file`, or with no file, of lessonRun().
    void attachRehearsal(const QString& file = {});
    void detachRehearsal();
    /// False if it cannot be read, or if the user keeps unsaved edits.
    bool showRehearsal();

    [[nodiscard]] Slide slide() const { return m_slide; }
    void setSlide(Slide slide);

Q_SIGNALS:
    void opened();
    /// Anything about the open lesson but the guess.
    void changed();
    void shelvesChanged();

private:
    explicit Course(Session& session);

    /// Calls `load` without taking it for the user's leaving the lesson.
    bool loadFor(const Lesson& lesson, const std::function<bool()>& load);
    bool start(const Scenario& written);
    void forgetLesson();
    void followSession();
    [[nodiscard]] QString attachedFile() const;

    Session& m_session;
    LearnerProgress m_progress;
    std::optional<Drill> m_drill;
    std::vector<Shelf> m_shelves;

    std::shared_ptr<const Lesson> m_lesson;
    std::optional<double> m_guess;
    std::shared_ptr<const Run> m_lessonRun;
    std::optional<Verdict> m_verdict;
    std::optional<Experiment> m_experiment;
    Slide m_slide = Slide::Situation;
    bool m_recorded = false;
    bool m_loading = false;
};

/// Slow enough to talk over.
double slowReplaySpeed(TimeRange range);

} // namespace cachestorm
