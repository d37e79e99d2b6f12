#pragma once

#include "core/servers/provider.h"

#include <QString>

namespace cachestorm {

struct LaunchOptions {
    /// A scenario file, a built-in name or a recording. Empty runs the opening storm.
    QString source;
    bool start = false;
    /// "en" or "zh". Empty: the one chosen last, else the system's.
    QString language;
    ServerOptions servers;
};

/// Shows the window until it is closed, and returns the exit status. Needs a QApplication.
/// Throws Error for a malformed server address.
int runWindow(const LaunchOptions& options);

} // namespace cachestorm
