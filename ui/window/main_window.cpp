#include "ui/window/main_window.h"

#include "ui/session/preferences.h"
#include "ui/widgets/controls.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QComboBox>
#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QTimer>

namespace cachestorm {
namespace {

/// Keys that are the window's commands, but that a control needs when it is worked by keyboard.
bool controlNeedsKey(const QWidget* control, const QKeyEvent& press) {
    const int key = press.key();
    if (qobject_cast<const QComboBox*>(control) != nullptr) {
        return !press.text().isEmpty() && press.text().front().isPrint() &&
               !press.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    }
    if (key == Qt::Key_Space) {
        return qobject_cast<const QAbstractButton*>(control) != nullptr;
    }
    return (key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home ||
            key == Qt::Key_End) &&
           (qobject_cast<const QAbstractSlider*>(control) != nullptr ||
            qobject_cast<const QTabBar*>(control) != nullptr);
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Session& session) : m_session(session) {
    applyTheme(preferredTheme());
    setWindowIcon(QIcon(":/icons/cachestorm.svg"));
    setAcceptDrops(true);
    setMinimumSize(900, 560);
    if (!restoreGeometry(QSettings().value("window/geometry").toByteArray())) {
        const QSize roomy(1680, 1000);
        const QSize room = screen()->availableSize();
        resize(roomy.boundedTo(room));
        if (size() != roomy) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    buildWorkspace();

    session.setQuestions(
        {[this] { return m_workspace->mayDropEdits(); },
         [this](const Message& load) { return m_workspace->mayLoadServers(load); }});
    connect(&session.document(), &ScenarioDocument::changed, this, &MainWindow::showTitle);
    connect(&session.view(), &ViewState::presentingChanged, this, &MainWindow::showPresenting);
}

MainWindow::~MainWindow() {
    m_session.setQuestions({});
    m_workspace->saveLayout();
    if (!m_session.view().presenting()) {
        QSettings().setValue("window/geometry", saveGeometry());
    }
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::LanguageChange && m_language != currentLanguage()) {
        m_language = currentLanguage();
        QMetaObject::invokeMethod(this, &MainWindow::followLanguage, Qt::QueuedConnection);
    }
    if (event->type() == QEvent::ShortcutOverride && testAttribute(Qt::WA_KeyboardFocusChange) &&
        controlNeedsKey(focusWidget(), *static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_session.awaitSave() && m_workspace->mayDropEdits());
    if (event->isAccepted()) {
        m_session.stop();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Opening may ask a question, which must not hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this, [this, file = droppedFile(*event)] { m_session.open(file); }, Qt::QueuedConnection);
}

void MainWindow::followLanguage() {
    // A quick next key may have opened a dialog, which would be deleted with the old workspace.
    if (dialogOrMenuIsOpen()) {
        QTimer::singleShot(std::chrono::milliseconds(100), this, &MainWindow::followLanguage);
    } else {
        buildWorkspace();
    }
}

void MainWindow::buildWorkspace() {
    const std::unique_ptr<QWidget> previous(takeCentralWidget());
    if (previous) {
        m_workspace->saveLayout();
    }
    auto* workspace = new Workspace(m_session, this);
    setCentralWidget(workspace);
    if (previous) {
        workspace->continueFrom(*m_workspace);
    }
    m_workspace = workspace;
    m_workspace->takeFocus();
    showTitle();
}

void MainWindow::showTitle() {
    setWindowTitle(m_session.document().title().replace("[*]", "[*][*]") + "[*] – CacheStorm");
    setWindowModified(m_session.document().modified());
}

void MainWindow::showPresenting() {
    const bool presenting = m_session.view().presenting();
    applyTheme(presenting ? Theme::presenter() : preferredTheme());
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

} // namespace cachestorm
