#pragma once

namespace cachestorm {

class Workspace;

/// Adds the library, the interview practice, the lesson tab, the console, the slides and the tuner.
void addPages(Workspace& workspace);

} // namespace cachestorm
