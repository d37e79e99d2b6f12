#pragma once

namespace cachestorm {

class Workspace;

/// Adds the library, the interview practice, the lesson tab, the console and the slides.
void addLessons(Workspace& workspace);

} // namespace cachestorm
