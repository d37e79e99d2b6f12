#include "tests/ui/window_fixture.h"

namespace cachestorm {

Scenario Window::busyScenario(const std::string& duration) {
    return parseScenario("duration = '" + duration + R"('
        name = "Busy"
        traffic.rate = 400
        database.query_time = "150ms"
        cache = { ttl = "300ms", start = "expired", on_write = "none" }
        lock.lease = "300ms"
        variant = [{ name = "Mutex", strategy = "mutex" }, { name = "Bare", strategy = "none" }])",
                         "busy");
}

void Window::SetUp() {
    QSettings().clear();
    setLanguage(Language::English);
    reopen();
}

void Window::TearDown() {
    EXPECT_EQ(m_dialogsAwaited, 0) << "A dialog that was expected never opened";
}

void Window::reopen(const ServerOptions& servers) {
    m_window.reset();
    m_session = std::make_unique<Session>(servers);
    m_window = std::make_unique<MainWindow>(*m_session);
    m_window->showNormal();
    m_window->resize(1280, 720);
    ASSERT_TRUE(QTest::qWaitForWindowActive(m_window.get()));
}

void Window::runUntilData(const Scenario& scenario) {
    ASSERT_TRUE(m_session->load(scenario));
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return m_session->run()->end() > Time::zero(); }))
        << m_session->problem().english();
}

void Window::runToEnd(const Scenario& scenario) {
    runUntilData(scenario);
    ASSERT_TRUE(reaches(State::Finished)) << m_session->problem().english();
}

bool Window::eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 20'000);
}

bool Window::reaches(State state) {
    return eventually([&] { return m_session->state() == state; });
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // With no window manager, nothing hands the focus back when a menu or dialog closes.
    m_window->activateWindow();
    ASSERT_TRUE(eventually([&] { return qApp->focusWindow() == m_window->windowHandle(); }));
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
}

void Window::click(QWidget* widget) {
    QCoreApplication::processEvents();
    ASSERT_TRUE(widget != nullptr && widget->isVisible());
    QTest::mouseClick(widget, Qt::LeftButton);
}

void Window::typeInto(QWidget* field, const QString& text) {
    click(field);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
}

void Window::onDialog(std::function<void(QWidget&)> work) {
    ++m_dialogsAwaited;
    auto* watch = new QTimer(m_window.get());
    QObject::connect(watch, &QTimer::timeout, [this, watch, work = std::move(work)] {
        QWidget* popup = QApplication::activePopupWidget();
        if (QWidget* dialog = popup != nullptr ? popup : QApplication::activeModalWidget()) {
            watch->stop();
            --m_dialogsAwaited;
            work(*dialog);
        }
    });
    watch->start(5);
}

void Window::answer(QMessageBox::StandardButton button) {
    onDialog([=, this](QWidget& box) { click(dynamic_cast<QMessageBox&>(box).button(button)); });
}

void Window::chooseFile(const QString& file) {
    onDialog([file](QWidget& dialog) { enterFileName(dialog, file); });
}

void Window::enterFileName(QWidget& dialog, const QString& file) {
    // Without the focus, typing would leave a suggested file that exists selected.
    dialog.findChild<QListView*>("listView")->clearSelection();
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    name->setText(file);
    QTest::keyClick(name, Qt::Key_Return);
}

void Window::chooseInMenu(const QString& text) {
    for (QMenu* menu : m_window->findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->text() == text) {
                menu->popup({});
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                return;
            }
        }
    }
    FAIL() << "No menu has " << text.toStdString();
}

QToolButton* Window::toolButton(const QString& text) {
    const auto buttons = find<QToolBar>()->findChildren<QToolButton*>();
    const auto found = std::ranges::find_if(
        buttons, [&](const QToolButton* button) { return button->text().contains(text); });
    return found == buttons.end() ? nullptr : *found;
}

QString Window::inFolder(const char* name) const {
    return QString::fromStdString((m_folder.path() / name).string());
}

const Analysis& Window::variant(std::size_t index) const {
    return m_session->run()->variants().at(index);
}

} // namespace cachestorm
