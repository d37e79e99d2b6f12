#pragma once

#include "ui/window/commands.h"

namespace cachestorm {

/// The faults and other events that the user sets off in a running storm.
class InjectCommands : public Commands {
    Q_OBJECT

public:
    InjectCommands(Session& session, StormPage& page, QMenu& menu);

private:
    void injectWithOptions();
    void showArmed();

    std::vector<std::pair<EventKind, QToolButton*>> m_buttons;
};

} // namespace cachestorm
