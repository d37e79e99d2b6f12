#include "ui/service/service_page.h"

#include "core/text/paths.h"
#include "ui/service/check_view.h"
#include "ui/session/preferences.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/numbered_text_edit.h"
#include "ui/widgets/save_dialog.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>

namespace cachestorm {
namespace {

Scenario hotKeyStorm() {
    using namespace std::chrono_literals;
    Scenario scenario{
        .shared = {.name = Message::tr("A hot key expires under load").text(),
                   .settings = {{"traffic.rate", 200.0}, {"app.nodes", std::int64_t{2}}}}};
    for (const Time at : {1s, 4s, 7s}) {
        scenario.shared.events.push_back({.kind = EventKind::Expire, .at = at});
    }
    return scenario;
}

/// Each word and variable in quotes, so that none can hide another.
QString commandLineOf(const Service& service) {
    QStringList words;
    for (const auto& [name, value] : service.env) {
        words << QString("%1=\"%2\"")
                     .arg(QString::fromStdString(name), QString::fromStdString(value));
    }
    for (const std::string& word : service.command) {
        const QString text = QString::fromStdString(word);
        words << (text.contains(' ') ? '"' + text + '"' : text);
    }
    return words.join(' ').replace('\n', "\\n");
}

} // namespace

ServicePage::ServicePage(Session& session)
    : m_session(session), m_state(ServiceState::of(session)),
      m_fileName(new ElidedLabel(Role::Muted)), m_text(new NumberedTextEdit),
      m_command(plainLabel({})) {
    m_text->setObjectName("serviceText");
    m_text->setAccessibleName(tr("The service file"));
    m_text->setPlaceholderText(
        tr("A service file says how to start your program and how to ask it for a row. Open one, "
           "or make a new one in your project's folder. What you type here is saved at once."));
    setRole(m_text, Role::Mono);
    m_command->setObjectName("serviceCommand");
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* setUp = new QVBoxLayout;
    setUp->setContentsMargins(16, 12, 16, 12);
    setUp->setSpacing(8);
    addFileRow(*setUp);
    setUp->addWidget(m_text, 1);
    setUp->addWidget(m_command);
    addActions(*setUp);
    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins({});
    columns->addLayout(setUp, 1);
    columns->addWidget(new CheckView(session), 1);

    showFile();
    connect(&m_state, &ServiceState::fileLoaded, this, &ServicePage::showFile);
    connect(&m_state, &ServiceState::statusChanged, this, &ServicePage::refresh);
    connect(m_text, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_showingFile) {
            m_session.attempt([this] { m_state.edit(m_text->toPlainText()); });
        }
        refresh();
    });
}

void ServicePage::showFile() {
    // The editor changes some characters, and merely opening a file must not save that.
    const QScopedValueRollback showing(m_showingFile, true);
    m_text->setPlainText(m_state.text());
    refresh();
}

void ServicePage::addFileRow(QVBoxLayout& column) {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const char* name, const std::function<void()>& act) {
        QPushButton* button = quietButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, act] { m_session.attempt(act); });
        row->addWidget(button);
    };
    add(tr("Open a service file…"), "openService", [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, tr("Open a service file"), lastUsedFolder().path(),
                                         tr("Service files") + " (*.toml)");
        if (!file.isEmpty()) {
            m_state.open(file);
        }
    });
    add(tr("New…"), "newService", [this] {
        const QString file =
            askWhereToSave(this, tr("New service file"), {{tr("Service files"), "toml"}},
                           lastUsedFolder().filePath("service"));
        if (!file.isEmpty()) {
            m_state.create(file);
        }
    });
    row->addWidget(m_fileName, 1);
    column.addLayout(row);
}

void ServicePage::addActions(QVBoxLayout& column) {
    auto* grid = new QGridLayout;
    const auto add = [&](const QString& text, const char* name, Role role,
                         const std::function<void(const Service&)>& act) {
        QPushButton* button = quietButton(text, role);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, act] { withService(act); });
        grid->addWidget(button, static_cast<int>(m_starters.size() / 2),
                        static_cast<int>(m_starters.size() % 2));
        m_starters << button;
    };
    add(tr("Test the connection"), "testService", Role::Plain,
        [this](const Service& service) { check(service, {}); });
    add(tr("Run the check"), "checkService", Role::Accent, [this](const Service& service) {
        check(service, {allOf<Probe>.begin(), allOf<Probe>.end()});
    });
    add(tr("Storm its hot key"), "stormService", Role::Plain,
        [this](const Service& service) { storm(service, false); });
    add(tr("Run the open scenario on it"), "scenarioOnService", Role::Plain,
        [this](const Service& service) { storm(service, true); });
    m_stop = quietButton(tr("Stop"), Role::Accent);
    m_stop->setObjectName("stopService");
    connect(m_stop, &QPushButton::clicked, &m_state, &ServiceState::stop);
    grid->addWidget(m_stop, 2, 0, 1, 2);
    column.addLayout(grid);
}

bool ServicePage::event(QEvent* event) {
    // The user may be coming back from an editor in which they mended the file.
    if (event->type() == QEvent::Show || (event->type() == QEvent::WindowActivate && isVisible())) {
        m_session.attempt([this] { m_state.reloadIfChanged(); });
    }
    return QWidget::event(event);
}

void ServicePage::withService(const std::function<void(const Service&)>& act) {
    m_session.setProblem({});
    m_session.attempt([&] {
        if (!m_state.reloadIfChanged()) {
            requirePrivateServers(m_session.servers()->options());
            act(m_state.service());
        }
    });
}

void ServicePage::check(const Service& service, std::vector<Probe> probes) {
    if (m_session.confirmLoad(loadToConfirm(planCheck(service), m_session.servers()->options()))) {
        // A storm that runs on behind this page would take processor time from the program.
        m_session.stop();
        m_state.check(service, std::move(probes));
    }
}

void ServicePage::storm(const Service& service, bool openScenario) {
    if ((openScenario || m_session.load(hotKeyStorm())) && m_session.startOn(service)) {
        Q_EMIT stormStarted();
    }
}

void ServicePage::refresh() {
    const bool hasFile = !m_state.file().isEmpty();
    m_fileName->setText(m_state.file());
    m_text->setReadOnly(!hasFile);
    QString command;
    const std::optional<Error> refusal = !hasFile ? std::nullopt : failureOf([&] {
        const Service service = m_state.service();
        command = service.command.empty()
                      ? tr("Start the program yourself, with Redis on port %1.").arg(service.listen)
                      : tr("These buttons run this command in %1:")
                                .arg(QString::fromStdString(utf8Of(service.folder))) +
                            '\n' + commandLineOf(service);
    });
    m_command->setText(refusal ? toQString(refusal->message()) : command);
    setRole(m_command, refusal ? Role::ErrorBanner : Role::InfoBanner);
    m_command->setVisible(hasFile);
    for (QPushButton* button : m_starters) {
        button->setEnabled(hasFile && !refusal && !m_state.checking());
    }
    m_stop->setVisible(m_state.checking());
}

} // namespace cachestorm
