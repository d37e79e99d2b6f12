#pragma once

#include "ui/session/moments.h"
#include "ui/window/commands.h"

namespace cachestorm {

/// Running, stopping and replaying.
class RunCommands : public Commands {
    Q_OBJECT

public:
    RunCommands(Session& session, StormPage& page, QMenu& menu);

private:
    void addClocks(QMenu& menu);
    void addSpeeds(QMenu& menu);
    void addSteps(QMenu& menu);
    void refresh();
    void pauseOrPlay();
    void play();
    void stepSpeed(int by);
    void stepTo(Towards direction);

    QAction* m_run = nullptr;
    QAction* m_pause = nullptr;
    QAction* m_follow = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_nextFinding = nullptr;
    QMenu* m_clocks = nullptr;
    QMenu* m_speeds = nullptr;
    QList<QAction*> m_needingData;
};

} // namespace cachestorm
