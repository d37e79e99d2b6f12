#pragma once

#include "tests/support/temporary_folder.h"
#include "ui/window/main_window.h"

#include <gmock/gmock.h>

#include <QTest>
#include <QtWidgets>

namespace cachestorm {

/// A shown window on a fresh session, worked with real input events.
class Window : public testing::Test {
protected:
    using State = Session::State;

    /// Two variants that each rebuild the hot key twice a second.
    static Scenario busyScenario(const std::string& duration = "5m");

    void SetUp() override;
    void TearDown() override;

    /// As after a restart of the program.
    void reopen(const ServerOptions& servers = {});
    void runUntilData(const Scenario& scenario);
    void runToEnd(const Scenario& scenario);

    [[nodiscard]] static bool eventually(const std::function<bool()>& condition);
    [[nodiscard]] bool reaches(State state);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void click(QWidget* widget);
    /// Replaces a field's text, without confirming it.
    void typeInto(QWidget* field, const QString& text);
    /// Works the next modal dialog or menu that opens.
    void onDialog(std::function<void(QWidget&)> work);
    void answer(QMessageBox::StandardButton button);
    void chooseFile(const QString& file);
    static void enterFileName(QWidget& dialog, const QString& file);
    void chooseInMenu(const QString& text);

    template <typename Widget> Widget* find(const QString& name = {}) {
        return m_window->findChild<Widget*>(name);
    }
    QToolButton* toolButton(const QString& text);
    [[nodiscard]] QString inFolder(const char* name) const;
    [[nodiscard]] const Analysis& variant(std::size_t index) const;

    TemporaryFolder m_folder;
    std::unique_ptr<Session> m_session;
    std::unique_ptr<MainWindow> m_window;
    int m_dialogsAwaited = 0;
};

} // namespace cachestorm
