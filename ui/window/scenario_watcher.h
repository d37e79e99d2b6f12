#pragma once

#include "ui/session/session.h"

#include <QFileSystemWatcher>

namespace cachestorm {

/// Reloads the scenario when another program saves its file, unless the window has edits too.
class ScenarioWatcher : public QObject {
    Q_OBJECT

public:
    explicit ScenarioWatcher(Session& session);

private:
    void watchFile();
    void takeChange();

    Session& m_session;
    QFileSystemWatcher m_watcher;
    /// An editor may empty the file before it writes it.
    QTimer m_delay;
};

} // namespace cachestorm
