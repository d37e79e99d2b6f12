#include "ui/window/workspace.h"

#include "ui/panels/bottom_panel.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/window/banner.h"
#include "ui/window/file_commands.h"
#include "ui/window/help_commands.h"
#include "ui/window/inject_commands.h"
#include "ui/window/pages.h"
#include "ui/window/run_commands.h"
#include "ui/window/scenario_saver.h"
#include "ui/window/status_line.h"
#include "ui/window/view_commands.h"

#include <QBoxLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace cachestorm {

Workspace::Workspace(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_pages(new QStackedWidget), m_pageTabs(new QTabBar),
      m_storm(new StormPage(session)), m_saver(new ScenarioSaver(session, *m_storm)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(makeTopRow());
    layout->addWidget(new Banner(session, this));
    layout->addWidget(m_pages, 1);

    addPage(m_storm, tr("Storm"));
    connect(m_pageTabs, &QTabBar::currentChanged, this, &Workspace::showPage);
    connect(&session, &Session::loaded, this, &Workspace::showStorm);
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
    m_viewMenu = menuBar->addMenu(tr("&View"));
    new RunCommands(m_session, *m_storm, *run);
    new InjectCommands(m_session, *m_storm, *inject);
    auto* looks = new ViewCommands(m_session, *m_storm, *timeline, *m_viewMenu);
    new HelpCommands(m_session, *m_storm, *menuBar);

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
    // A page that is not in front must not set the window's least size.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const int index = m_pages->addWidget(page);
    m_pageTabs->addTab(title);
    m_viewMenu->addAction(title, QKeySequence(QString("Ctrl+%1").arg(index + 1)), this,
                          [this, page] { reveal(page); });
}

void Workspace::addSideTab(QWidget* tab, const QString& title) {
    m_storm->sideTabs().insertTab(m_storm->sideTabs().count() - 1, tab, title);
}

void Workspace::addBottomTab(QWidget* tab, const QString& title) {
    m_storm->bottom().tabs().addTab(tab, title);
}

void Workspace::reveal(QWidget* pageOrTab) {
    const int page = m_pages->indexOf(pageOrTab);
    m_pageTabs->setCurrentIndex(std::max(page, 0));
    if (page < 0) {
        m_storm->reveal(pageOrTab);
    }
}

void Workspace::setTabVisible(QWidget* tab, bool visible) {
    m_storm->setTabVisible(tab, visible);
}

void Workspace::showStorm() {
    reveal(m_storm);
}

void Workspace::showPage(int index) {
    m_pages->setCurrentIndex(index);
    takeFocus();
    for (QMenu* menu : m_stormMenus) {
        menu->setEnabled(index == 0);
    }
}

void Workspace::takeFocus() {
    m_pages->currentWidget()->setFocus();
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
    m_pageTabs->setCurrentIndex(previous.m_pageTabs->currentIndex());
}

void Workspace::saveLayout() const {
    m_storm->saveLayout();
}

} // namespace cachestorm
