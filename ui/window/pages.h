#pragma once

namespace cachestorm {

class Workspace;

/// Adds the library, the interview practice, the tuner, the console, the stage and the opening
/// page.
void addPages(Workspace& workspace);

/// Brings the opening page to the front. The session must hold the opening storm.
void showOpeningPage(Workspace& workspace);

} // namespace cachestorm
