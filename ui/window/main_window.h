#pragma once

#include "ui/text/language.h"
#include "ui/window/scenario_watcher.h"
#include "ui/window/workspace.h"

#include <QMainWindow>

namespace cachestorm {

/// The frame around a workspace: its title, size, closing and dropped files.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The session must outlive it.
    explicit MainWindow(Session& session);
    ~MainWindow() override;

    /// Another one after the language has changed.
    [[nodiscard]] Workspace& workspace() const { return *m_workspace; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void followLanguage();
    void buildWorkspace();
    void showTitle();
    void showPresenting();

    Session& m_session;
    ScenarioWatcher m_watcher{m_session};
    Workspace* m_workspace = nullptr;
    Language m_language = currentLanguage();
};

} // namespace cachestorm
