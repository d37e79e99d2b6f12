#include "ui/window/workspace.h"

#include "ui/lessons/add_lessons.h"

namespace cachestorm {

void addPages(Workspace& workspace) {
    addLessons(workspace);
}

} // namespace cachestorm
