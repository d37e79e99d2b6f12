#include "ui/window/pages.h"

#include "ui/console/console_panel.h"
#include "ui/lessons/library_page.h"
#include "ui/lessons/practice_page.h"
#include "ui/service/service_page.h"
#include "ui/stage/opening_page.h"
#include "ui/stage/stage_page.h"
#include "ui/tune/tune_page.h"
#include "ui/window/workspace.h"

#include <QMenu>

namespace cachestorm {
namespace {

void addStage(Workspace& workspace, Course& course, LibraryPage* library, ConsolePanel* console) {
    Session& session = workspace.session();
    auto* stage = new StagePage(course);
    workspace.addFullPage(stage);
    const auto showStage = [&workspace, stage] { workspace.reveal(stage); };
    QObject::connect(&course, &Course::opened, stage, showStage);
    QObject::connect(stage, &StagePage::lessonsWanted, library,
                     [&workspace, library] { workspace.reveal(library); });
    QObject::connect(stage, &StagePage::labWanted, &workspace, &Workspace::showStorm);
    QObject::connect(stage, &StagePage::consoleWanted, console, [&workspace, console] {
        workspace.reveal(console);
        console->setFocus();
    });
    QObject::connect(&session.view(), &ViewState::presentingChanged, stage,
                     [&session, &course, showStage] {
                         if (course.lesson() && session.view().presenting()) {
                             showStage();
                         }
                     });

    QAction* back =
        workspace.addLink(StagePage::tr("Back to the lesson"), QKeySequence("Ctrl+0"), showStage);
    back->setObjectName("backToLesson");
    const auto offerWayBack = [&course, back] { back->setVisible(course.lesson() != nullptr); };
    QObject::connect(&course, &Course::changed, back, offerWayBack);
    offerWayBack();

    auto* menu = new QMenu(stage);
    menu->addActions(workspace.lessonMenu()->actions());
    menu->addSeparator();
    menu->addMenu(workspace.viewMenu());
    QObject::connect(stage, &StagePage::menuWanted, menu, [menu](QPoint at) { menu->popup(at); });
}

void addOpeningPage(Workspace& workspace, Course& course) {
    Session& session = workspace.session();
    auto* opening = new OpeningPage(session);
    workspace.addFullPage(opening);
    QObject::connect(opening, &OpeningPage::labWanted, &workspace, &Workspace::showStorm);
    QObject::connect(opening, &OpeningPage::firstLessonWanted, &course,
                     [&course] { course.open(course.shelves().front().lessons.front()); });
    workspace.viewMenu()->addAction(OpeningPage::tr("The opening page"), opening,
                                    [&workspace, &session] {
                                        if (OpeningPage::load(session)) {
                                            showOpeningPage(workspace);
                                            session.start();
                                        }
                                    });
}

} // namespace

void addPages(Workspace& workspace) {
    Session& session = workspace.session();
    Course& course = Course::of(session);
    auto* library = new LibraryPage(course);
    auto* console = new ConsolePanel(session);
    workspace.addPage(library, LibraryPage::tr("Library"));
    workspace.addPage(new PracticePage(course), PracticePage::tr("Practice"));
    workspace.addPage(new TunePage(session), TunePage::tr("Tune"));
    auto* service = new ServicePage(session);
    workspace.addPage(service, ServicePage::tr("Your service"));
    QObject::connect(service, &ServicePage::stormStarted, &workspace, &Workspace::showStorm);
    workspace.addBottomTab(console, ConsolePanel::tr("Console"));
    addStage(workspace, course, library, console);
    addOpeningPage(workspace, course);
    QObject::connect(&session, &Session::loaded, &workspace, [&workspace, &course] {
        if (!course.loading()) {
            workspace.showStorm();
        }
    });
}

void showOpeningPage(Workspace& workspace) {
    workspace.reveal(workspace.findChild<OpeningPage*>());
}

} // namespace cachestorm
