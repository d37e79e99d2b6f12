#pragma once

#include "core/servers/provider.h"
#include "core/service/service_plan.h"
#include "ui/session/playback.h"
#include "ui/session/scenario_document.h"
#include "ui/session/view_state.h"

#include <future>

namespace cachestorm {

class LiveStorm;

/// The scenario, its servers, and the run that is shown. It outlives the widgets, which are built
/// again when the language changes. No method blocks or throws unless it says so: what goes
/// wrong becomes problem(), which the window shows in a banner.
class Session : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t {
        Idle, ///< There is no run.
        Preparing,
        Running,
        Stopping,
        Finished, ///< By itself or by stop(): see the run's `info.interrupted`.
        Failed,
        Recorded, ///< The run came from a file.
    };

    /// What only the user can answer. With none set, edits are dropped and load is refused.
    struct Questions {
        std::function<bool()> mayDropEdits; ///< True at once if there are none.
        std::function<bool(const Message& load)> mayLoadServers;
    };

    /// Throws Error for a malformed address.
    explicit Session(ServerOptions servers = {});
    ~Session() override;

    [[nodiscard]] ScenarioDocument& document() { return m_document; }
    [[nodiscard]] Playback& playback() { return m_playback; }
    [[nodiscard]] ViewState& view() { return m_view; }
    /// Share it for as long as you use it: the user may choose other servers meanwhile.
    [[nodiscard]] const std::shared_ptr<ServerProvider>& servers() const { return m_servers; }

    [[nodiscard]] State state() const { return m_state; }
    /// Preparing, running or stopping.
    [[nodiscard]] bool live() const;
    /// Preparing or running.
    [[nodiscard]] bool stoppable() const;
    /// There is a run, and it has recorded something.
    [[nodiscard]] bool hasData() const { return m_run && m_run->end() > Time::zero(); }
    /// The run shown has no scenario, so it has no settings and cannot be run again.
    [[nodiscard]] bool showsLog() const { return m_run && !m_run->recording().scenario; }
    /// Null when idle.
    [[nodiscard]] std::shared_ptr<const Run> run() const { return m_run; }
    [[nodiscard]] const std::shared_ptr<const Run>& pinned() const { return m_pinned; }
    /// The scenario was changed in a way that run() does not show.
    [[nodiscard]] bool editedSinceRun() const { return m_document.scenario() != m_scenarioOfRun; }
    /// What is being prepared.
    [[nodiscard]] Message progress() const;
    [[nodiscard]] const Message& problem() const { return m_problem; }
    /// What was injected and still waits for a holder or a step.
    [[nodiscard]] std::vector<Event> armed() const;

    /// The clock of the next run: the scenario's, or else the one chosen beside Run.
    [[nodiscard]] ClockKind clock() const;
    /// Also changes the scenario if that names a clock.
    void setClock(ClockKind clock);

    void setQuestions(Questions questions) { m_questions = std::move(questions); }
    /// Ends the storm. Throws Error for a malformed address.
    void setServers(ServerOptions options);
    /// True unless the servers are remote and the user declines this load.
    bool confirmLoad(const std::vector<Variant>& variants);
    bool confirmLoad(const std::optional<Message>& load);

    // These end the storm, drop the run and lift the view's limits on tracks and settings. They
    // return false, and change nothing, on failure or if the user keeps unsaved edits.
    bool load(Scenario scenario, ScenarioFile file = {});
    bool loadRecorded(const std::shared_ptr<Run>& recorded);
    /// Also a log of MONITOR.
    bool openRecording(const QString& file);
    /// A recording, a log, a scenario file or a built-in name.
    bool open(const QString& source);

    /// Reads the scenario's file again, in place of any edits. Throws Error and changes nothing.
    void reload();

    /// In the background, as a million grants take seconds. The run must have ended.
    void saveRecording(std::shared_ptr<const Run> run, const QString& file);
    /// Blocks until any recording is written. False if that failed.
    bool awaitSave();
    /// Tells the user, and lists a scenario or recording among the recent files.
    void noteSaved(const QString& file);

    /// Runs the scenario, in place of any storm under way.
    void start();
    /// The same on the user's own program, whose command they have seen. False if it did not start.
    bool startOn(const Service& service);
    void stop();
    /// After an edit that a running storm cannot take.
    void restartIfLive();
    /// In one variant, or in all that it suits.
    void inject(const Event& event, std::optional<std::size_t> variant = {});
    /// Changes the scenario and the storm, which restarts unless the setting is live. Throws Error.
    void setValue(const Setting& setting, const Value& value,
                  std::optional<std::size_t> variant = {});
    /// Keeps this run beside the next ones.
    void setPinned(bool pinned);

    /// Empty takes the banner away.
    void setProblem(Message problem);
    /// Returns false if `action` threw, which then becomes the problem.
    bool attempt(const std::function<void()>& action);

Q_SIGNALS:
    /// Another scenario or recording took the place of the last.
    void loaded();
    /// run() is another object, or null.
    void runChanged();
    /// About 30 times a second while live.
    void runGrew();
    void stateChanged();
    /// A replay reached the end of a run that still grows.
    void caughtUp();
    void pinnedChanged();
    void problemChanged();
    void serversChanged();
    /// Anyone may emit it, to put a sentence in the status line for a moment.
    void noticed(const QString& sentence);

private:
    bool adopt(Scenario scenario, ScenarioFile file, std::shared_ptr<Run> recorded);
    void show(std::shared_ptr<Run> run, State state);
    void setState(State state);
    void begin(const Scenario& scenario);
    void launch();
    void poll();

    ScenarioDocument m_document;
    Playback m_playback;
    ViewState m_view;
    Questions m_questions;
    std::shared_ptr<ServerProvider> m_servers;
    std::shared_ptr<Run> m_run;
    std::optional<ServicePlan> m_servicePlan; ///< Of the run, if it is aimed at a real program.
    Scenario m_scenarioOfRun;                 ///< With the changes that its storm took.
    std::shared_ptr<const Run> m_pinned;
    /// May be that of an earlier run, still winding down.
    std::unique_ptr<LiveStorm> m_storm;
    QTimer m_pollTimer;
    ClockKind m_clock = ClockKind::Real;
    State m_state = State::Idle;
    Message m_problem;
    Message m_agreedLoad;
    std::future<QString> m_saving; ///< Gives the name of the file.
};

} // namespace cachestorm
