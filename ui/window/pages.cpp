#include "ui/window/pages.h"

#include "ui/console/console_panel.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/library_page.h"
#include "ui/lessons/practice_page.h"
#include "ui/lessons/presenter.h"
#include "ui/tune/tune_page.h"
#include "ui/window/workspace.h"

namespace cachestorm {

void addPages(Workspace& workspace) {
    Session& session = workspace.session();
    Course& course = Course::of(session);
    auto* panel = new LessonPanel(course);
    auto* console = new ConsolePanel(session);
    workspace.addPage(new LibraryPage(course), LibraryPage::tr("Library"));
    workspace.addPage(new PracticePage(course), PracticePage::tr("Practice"));
    workspace.addPage(new TunePage(session), TunePage::tr("Tune"));
    workspace.addSideTab(panel, LessonPanel::tr("Lesson"));
    workspace.addBottomTab(console, ConsolePanel::tr("Console"));
    new Presenter(course, workspace);

    const auto showTab = [&workspace, &course, panel] {
        workspace.setTabVisible(panel, course.lesson() != nullptr);
    };
    showTab();
    QObject::connect(&course, &Course::changed, panel, showTab);
    QObject::connect(&course, &Course::opened, panel,
                     [&workspace, panel] { workspace.reveal(panel); });
    QObject::connect(panel, &LessonPanel::consoleWanted, console, [&workspace, console] {
        workspace.reveal(console);
        console->setFocus();
    });
    // The slides lie over the storm, whose keys, Esc among them, work only while it is in front.
    QObject::connect(&session.view(), &ViewState::presentingChanged, panel, [&workspace, &course] {
        if (course.lesson()) {
            workspace.showStorm();
        }
    });
}

} // namespace cachestorm
