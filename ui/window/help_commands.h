#pragma once

#include "ui/window/commands.h"

class QMenuBar;

namespace cachestorm {

class HelpCommands : public Commands {
    Q_OBJECT

public:
    HelpCommands(Session& session, StormPage& page, QMenuBar& menuBar);

private:
    /// Read from the menus, so that it cannot fall behind them.
    void showKeys(const QMenuBar& menuBar);
    void showAbout();
};

} // namespace cachestorm
