#include "ui/window/workspace.h"

namespace cachestorm {

void addPages([[maybe_unused]] Workspace& workspace) {}

} // namespace cachestorm
