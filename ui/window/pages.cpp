#include "ui/tune/tune_page.h"
#include "ui/window/workspace.h"

#include "ui/lessons/add_lessons.h"

namespace cachestorm {

void addPages(Workspace& workspace) {
    addLessons(workspace);
    addTunePage(workspace);
}

} // namespace cachestorm
