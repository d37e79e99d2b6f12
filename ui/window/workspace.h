#pragma once

#include "ui/session/session.h"

#include <QWidget>
#include <functional>

class QMenu;
class QStackedWidget;
class QTabBar;

namespace cachestorm {

class Banner;
class ScenarioSaver;
class StormPage;

/// All that is inside the window: the menus, and pages of which the storm is the first. It is built
/// again when the language changes, so a page keeps what must last in a child of the Session.
/// It takes ownership of the widgets that are added.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(Session& session, QWidget* parent = nullptr);

    [[nodiscard]] Session& session() const { return m_session; }
    /// For commands that pages bring.
    [[nodiscard]] QMenu* viewMenu() const { return m_viewMenu; }

    [[nodiscard]] QMenu* lessonMenu() const { return m_lessonMenu; }

    /// Fills the window in place of the storm, whose keys are then off. It gets a tab and a key.
    void addPage(QWidget* page, const QString& title);
    /// The same with no tab or key. It also hides the menus, whose keys go on working.
    void addFullPage(QWidget* page);
    /// A command in the View menu that also stands beside the pages' tabs while it is visible.
    QAction* addLink(const QString& text, const QKeySequence& key,
                     const std::function<void()>& act);
    /// After the inspector, below the timeline.
    void addBottomTab(QWidget* tab, const QString& title);
    /// Brings a page or a tab to the front.
    void reveal(QWidget* pageOrTab);
    void showStorm();

    // These ask the user.
    bool mayDropEdits();
    bool mayLoadServers(const Message& load);

    /// Puts the focus where the window's single-letter keys work.
    void takeFocus();
    /// Takes over the page, tabs and zoom of the workspace that this one replaces.
    void continueFrom(const Workspace& previous);
    void saveLayout() const;

private:
    QWidget* makeTopRow();
    void showPage(int index);

    Session& m_session;
    QStackedWidget* m_pages;
    QTabBar* m_pageTabs;
    QWidget* m_topRow = nullptr;
    Banner* m_banner;
    StormPage* m_storm;
    ScenarioSaver* m_saver;
    QMenu* m_viewMenu = nullptr;
    QMenu* m_lessonMenu = nullptr;
    std::vector<QMenu*> m_stormMenus;
};

} // namespace cachestorm
