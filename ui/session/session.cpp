#include "ui/session/session.h"

#include "core/runtime/on_exit.h"
#include "core/wire/log_reader.h"
#include "ui/library/builtin_scenarios.h"
#include "ui/session/live_storm.h"
#include "ui/session/preferences.h"
#include "ui/text/files.h"

#include <QFileInfo>

#include <algorithm>

namespace cachestorm {

Session::Session(ServerOptions servers)
    : m_servers(std::make_shared<ServerProvider>(std::move(servers))) {
    m_pollTimer.setInterval(std::chrono::milliseconds(33));
    connect(&m_pollTimer, &QTimer::timeout, this, [this] { attempt([this] { poll(); }); });
    // The timeline keeps the playhead in view and dims what follows it, so it has to come along.
    connect(&m_view, &ViewState::zoomRequested, this, [this](TimeRange range) {
        if (m_playback.playhead()) {
            m_playback.seek(range.to - (range.length() / 10));
        }
    });
    connect(&m_playback, &Playback::reachedEnd, this, [this] {
        if (live() && m_playback.playhead() == m_run->end()) {
            m_playback.seek({});
            Q_EMIT caughtUp();
        }
    });
}

Session::~Session() = default;

bool Session::live() const {
    return stoppable() || m_state == State::Stopping;
}

bool Session::stoppable() const {
    return m_state == State::Preparing || m_state == State::Running;
}

Message Session::progress() const {
    return m_storm && m_storm->run() == m_run ? m_storm->storm().progress() : Message();
}

std::vector<Event> Session::armed() const {
    return m_state == State::Running ? m_storm->armed() : std::vector<Event>();
}

void Session::setServers(ServerOptions options) {
    m_servers = std::make_shared<ServerProvider>(std::move(options));
    m_agreedLoad = {};
    stop();
    Q_EMIT serversChanged();
}

bool Session::confirmLoad(const std::vector<Variant>& variants) {
    return confirmLoad(m_servers->loadToConfirm(variants));
}

bool Session::confirmLoad(const std::optional<Message>& load) {
    if (!load || *load == m_agreedLoad) {
        return true;
    }
    if (!m_questions.mayLoadServers || !m_questions.mayLoadServers(*load)) {
        return false;
    }
    m_agreedLoad = *load;
    return true;
}

bool Session::load(Scenario scenario, ScenarioFile file) {
    return adopt(std::move(scenario), std::move(file), nullptr);
}

bool Session::loadRecorded(const std::shared_ptr<Run>& recorded) {
    return adopt(recorded->recording().scenario.value_or(Scenario()), {}, recorded);
}

bool Session::openRecording(const QString& file) {
    std::shared_ptr<Run> run;
    const bool read = attempt([&] {
        const std::filesystem::path path = QFileInfo(file).filesystemFilePath();
        run = std::make_shared<Run>(isLog(path) ? openLog(path) : cachestorm::openRecording(path));
    });
    if (!read || !loadRecorded(run)) {
        return false;
    }
    noteRecentFile(file);
    return true;
}

bool Session::open(const QString& source) {
    const QFileInfo file(source);
    if (file.suffix().compare("storm", Qt::CaseInsensitive) == 0 ||
        isLog(file.filesystemFilePath())) {
        return openRecording(source);
    }
    Scenario scenario;
    ScenarioFile origin;
    const bool read = attempt([&] {
        scenario = findScenario(source.toStdString());
        if (file.isFile()) {
            origin = {file.absoluteFilePath(), readWholeFile(source).toStdString()};
        }
    });
    if (!read || !load(std::move(scenario), std::move(origin))) {
        return false;
    }
    if (file.isFile()) {
        noteRecentFile(source);
    }
    return true;
}

void Session::reload() {
    const QFileInfo file(m_document.file());
    // If the file changes between these two reads, it still counts as changed and is read again.
    ScenarioFile origin{file.filePath(), readWholeFile(file.filePath()).toStdString()};
    Scenario scenario = loadScenario(file.filesystemFilePath());
    const bool differs = scenario != m_document.scenario();
    m_document.replace(std::move(scenario), std::move(origin));
    setProblem({});
    if (differs) {
        restartIfLive();
    }
    Q_EMIT noticed(tr("Reloaded %1, which another program changed").arg(file.fileName()));
}

bool Session::adopt(Scenario scenario, ScenarioFile file, std::shared_ptr<Run> recorded) {
    if (!attempt([&] { static_cast<void>(scenario.resolve()); }) ||
        (m_questions.mayDropEdits && !m_questions.mayDropEdits())) {
        return false;
    }
    m_document.replace(std::move(scenario), std::move(file));
    m_view.setTracks({});
    m_view.setSettings({});
    const State state = recorded ? State::Recorded : State::Idle;
    show(std::move(recorded), state);
    Q_EMIT loaded();
    return true;
}

void Session::saveRecording(std::shared_ptr<const Run> run, const QString& file) {
    awaitSave();
    Q_EMIT noticed(tr("Saving %1…").arg(QFileInfo(file).fileName()));
    m_saving = std::async(std::launch::async, [this, run = std::move(run), file] {
        const OnExit tell([this] { QMetaObject::invokeMethod(this, &Session::awaitSave); });
        cachestorm::saveRecording(run->recording(), QFileInfo(file).filesystemFilePath());
        return file;
    });
}

bool Session::awaitSave() {
    return !m_saving.valid() || attempt([this] { noteSaved(m_saving.get()); });
}

void Session::noteSaved(const QString& file) {
    noteRecentFile(file);
    Q_EMIT noticed(tr("Saved %1").arg(QFileInfo(file).fileName()));
}

void Session::start() {
    attempt([this] {
        if (showsLog()) {
            throw badInput(
                Message::tr("This recording has no scenario, so it cannot be run again."));
        }
        if (!confirmLoad(m_document.variants())) {
            return;
        }
        m_servicePlan.reset();
        begin(m_document.scenario());
    });
}

bool Session::startOn(const Service& service) {
    bool agreed = false;
    return attempt([&] {
               ServicePlan plan = planServiceStorm(m_document.scenario(), {service});
               agreed = confirmLoad(loadToConfirm(plan, m_servers->options()));
               if (agreed) {
                   m_servicePlan = std::move(plan);
                   begin(m_servicePlan->scenario);
               }
           }) &&
           agreed;
}

void Session::begin(const Scenario& scenario) {
    show(std::make_shared<Run>(scenario), State::Preparing);
    if (!m_storm) {
        launch();
    }
}

void Session::stop() {
    if (!stoppable()) {
        return;
    }
    if (m_storm && m_storm->run() == m_run) {
        m_storm->stop();
        setState(State::Stopping);
    } else {
        show(nullptr, State::Idle);
    }
}

void Session::restartIfLive() {
    if (stoppable()) {
        // It must not run on under the old settings if the user declines the new load.
        stop();
        if (m_servicePlan) {
            startOn(Service(m_servicePlan->services.front()));
        } else {
            start();
        }
    }
}

void Session::inject(const Event& event, std::optional<std::size_t> variant) {
    if (m_state == State::Running) {
        attempt([&] { m_storm->inject(event, variant); });
    }
}

void Session::setValue(const Setting& setting, const Value& value,
                       std::optional<std::size_t> variant) {
    const bool editedBefore = editedSinceRun();
    m_document.setValue(setting, value, variant);
    const Event change{.kind = EventKind::Set, .key = setting.name, .to = value};
    if (m_run && !stoppable()) {
        Q_EMIT noticed(tr("The change applies from the next run on."));
    } else if (m_state != State::Running || !setting.live ||
               !m_storm->queueChange(change, variant)) {
        restartIfLive();
    } else if (!editedBefore) {
        m_scenarioOfRun = m_document.scenario();
    }
}

void Session::setPinned(bool pinned) {
    m_pinned = pinned ? m_run : nullptr;
    m_view.setPick({});
    Q_EMIT pinnedChanged();
}

void Session::setProblem(Message problem) {
    m_problem = std::move(problem);
    Q_EMIT problemChanged();
}

bool Session::attempt(const std::function<void()>& action) {
    const std::optional<Error> failure = failureOf(action);
    if (failure) {
        setProblem(failure->message());
    }
    return !failure;
}

void Session::show(std::shared_ptr<Run> run, State state) {
    if (m_storm) {
        m_storm->stop();
    }
    m_run = std::move(run);
    m_scenarioOfRun = m_document.scenario();
    m_state = state;
    m_view.setPick({});
    m_view.setSelection({});
    m_view.setKey({});
    m_playback.setRun(m_run);
    setProblem({});
    Q_EMIT runChanged();
    Q_EMIT stateChanged();
}

ClockKind Session::clock() const {
    const ClockChoice stated = m_document.variants().front().settings.clock;
    if (stated == ClockChoice::Auto) {
        return m_clock;
    }
    return stated == ClockChoice::Virtual ? ClockKind::Virtual : ClockKind::Real;
}

void Session::setClock(ClockKind clock) {
    m_clock = clock;
    if (this->clock() != clock) {
        m_document.setValue(settingNamed("clock"), nameOf(clock), std::nullopt);
    }
    restartIfLive();
}

void Session::setState(State state) {
    if (std::exchange(m_state, state) != state) {
        Q_EMIT stateChanged();
    }
}

void Session::launch() {
    if (attempt([this] {
            m_storm = std::make_unique<LiveStorm>(m_run, m_servers, m_clock, m_servicePlan);
        })) {
        m_pollTimer.start();
    } else {
        setState(State::Failed);
    }
}

void Session::poll() {
    const Storm::Phase phase = m_storm->poll();
    const bool shown = m_storm->run() == m_run;
    if (phase == Storm::Phase::Preparing || phase == Storm::Phase::Running) {
        if (!shown) {
            return;
        }
        if (phase == Storm::Phase::Running && m_state != State::Stopping) {
            m_storm->sendChanges();
            setState(State::Running);
        }
        Q_EMIT runGrew();
        return;
    }

    const std::optional<Error> failure = m_storm->storm().failure();
    m_pollTimer.stop();
    m_storm.reset();
    if (!shown) {
        // The next storm waited for this one's servers.
        if (m_state == State::Preparing) {
            launch();
        }
    } else if (m_state == State::Stopping && m_run->end() == Time::zero()) {
        show(nullptr, State::Idle);
    } else {
        setState(failure ? State::Failed : State::Finished);
        if (failure) {
            setProblem(failure->message());
        }
    }
}

} // namespace cachestorm
