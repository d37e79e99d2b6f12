#include "ui/window/workspace.h"

#include "ui/panels/bottom_panel.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/window/banner.h"
#include "ui/window/file_commands.h"
#include "ui/window/help_commands.h"
#include "ui/window/inject_commands.h"
#include "ui/window/lesson_commands.h"
#include "ui/window/pages.h"
#include "ui/window/run_commands.h"
#include "ui/window/scenario_saver.h"
#include "ui/window/status_line.h"
#include "ui/window/view_commands.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace cachestorm {

Workspace::Workspace(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_pages(new QStackedWidget), m_pageTabs(new QTabBar),
      m_banner(new Banner(session, this)), m_storm(new StormPage(session)),
      m_saver(new ScenarioSaver(session, *m_storm)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    m_topRow = makeTopRow();
    layout->addWidget(m_topRow);
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);

    addPage(m_storm, tr("Storm"));
    connect(m_pageTabs, &QTabBar::currentChanged, this, &Workspace::showPage);
    addPages(*this);
}

QWidget* Workspace::makeTopRow() {
    auto* menuBar = new QMenuBar;
    menuBar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    new FileCommands(m_session, *m_storm, *m_saver, *menuBar->addMenu(tr("&File")));
    QMenu* run = menuBar->addMenu(tr("&Run"));
    QMenu* inject = menuBar->addMenu(tr("&Inject"));
    QMenu* timeline = menuBar->addMenu(tr("&Timeline"));
    m_stormMenus = {run, inject, timeline};
    m_lessonMenu = menuBar->addMenu(tr("&Lessons"));
    m_viewMenu = menuBar->addMenu(tr("&View"));
    new LessonCommands(m_session, *m_storm, *m_lessonMenu);
    new RunCommands(m_session, *m_storm, *run);
    new InjectCommands(m_session, *m_storm, *inject);
    auto* looks = new ViewCommands(m_session, *m_storm, *timeline, *m_viewMenu);
    new HelpCommands(m_session, *m_storm, *menuBar);
    // So that their keys work while the menu bar is hidden.
    addActions(menuBar->actions());

    auto* language = new QToolButton;
    language->setDefaultAction(looks->otherLanguage());
    language->setFocusPolicy(Qt::TabFocus);
    setRole(language, Role::Link);
    m_pageTabs->setObjectName("pages");
    m_pageTabs->setExpanding(false);
    m_pageTabs->setUsesScrollButtons(false);
    m_pageTabs->setAutoHide(true);

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(4, 0, 8, 0);
    layout->setSpacing(8);
    layout->addWidget(menuBar);
    layout->addWidget(m_pageTabs);
    layout->addWidget(new StatusLine(m_session, m_storm->timeline()), 1);
    layout->addWidget(language);
    return row;
}

void Workspace::addPage(QWidget* page, const QString& title) {
    addFullPage(page);
    // Pages with a tab come first, so that each has its tab's index.
    m_pages->removeWidget(page);
    m_pages->insertWidget(m_pageTabs->count(), page);
    const int index = m_pageTabs->addTab(title);
    m_viewMenu->addAction(title, QKeySequence(QString("Ctrl+%1").arg(index + 1)), this,
                          [this, page] { reveal(page); });
}

void Workspace::addFullPage(QWidget* page) {
    // A page that is not in front must not set the window's least size.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->addWidget(page);
}

QAction* Workspace::addLink(const QString& text, const QKeySequence& key,
                            const std::function<void()>& act) {
    QAction* action = m_viewMenu->addAction(text, key, this, act);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, Role::Link);
    auto* row = qobject_cast<QBoxLayout*>(m_topRow->layout());
    row->insertWidget(row->indexOf(m_pageTabs) + 1, button);
    connect(action, &QAction::visibleChanged, button,
            [action, button] { button->setVisible(action->isVisible()); });
    return action;
}

void Workspace::addBottomTab(QWidget* tab, const QString& title) {
    m_storm->bottom().tabs().addTab(tab, title);
}

void Workspace::reveal(QWidget* pageOrTab) {
    const int page = m_pages->indexOf(pageOrTab);
    showPage(std::max(page, 0));
    if (page < 0) {
        m_storm->reveal(pageOrTab);
    }
}

void Workspace::showStorm() {
    reveal(m_storm);
}

void Workspace::showPage(int index) {
    const bool hasTab = index < m_pageTabs->count();
    m_pageTabs->setCurrentIndex(index);
    m_topRow->setVisible(hasTab);
    m_banner->setWarnsOfDisturbance(hasTab);
    m_pages->setCurrentIndex(index);
    takeFocus();
    for (QMenu* menu : m_stormMenus) {
        menu->setEnabled(index == 0);
    }
}

void Workspace::takeFocus() {
    // The stage gives it to the field for a prediction.
    if (QWidget* field = m_pages->currentWidget()->findChild<QLineEdit*>("guess");
        field != nullptr && field->isVisible()) {
        field->setFocus();
    } else {
        m_pages->currentWidget()->setFocus();
    }
}

bool Workspace::mayDropEdits() {
    return m_saver->mayDropEdits();
}

bool Workspace::mayLoadServers(const Message& load) {
    QMessageBox box(QMessageBox::NoIcon, tr("Load another host?"), toQString(load),
                    QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    box.addButton(tr("Run the storm"), QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.buttonRole(box.clickedButton()) == QMessageBox::AcceptRole;
}

void Workspace::continueFrom(const Workspace& previous) {
    m_storm->continueFrom(*previous.m_storm);
    showPage(previous.m_pages->currentIndex());
}

void Workspace::saveLayout() const {
    m_storm->saveLayout();
}

} // namespace cachestorm
