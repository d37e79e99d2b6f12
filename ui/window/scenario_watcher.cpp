#include "ui/window/scenario_watcher.h"

#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace cachestorm {

ScenarioWatcher::ScenarioWatcher(Session& session) : m_session(session) {
    m_delay.setInterval(std::chrono::milliseconds(150));
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this,
            [this] { m_session.attempt([this] { takeChange(); }); });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_delay.start(); });
    // A file that is removed is no longer watched, and only its folder tells of its return.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty() && !m_delay.isActive()) {
            m_delay.start();
        }
    });
    connect(&session.document(), &ScenarioDocument::changed, this, &ScenarioWatcher::watchFile);
    watchFile();
}

void ScenarioWatcher::watchFile() {
    const QFileInfo file(m_session.document().file());
    if (m_watcher.files().contains(file.filePath())) {
        return;
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        m_watcher.removePath(path);
    }
    if (!file.filePath().isEmpty()) {
        m_watcher.addPaths({file.filePath(), file.absolutePath()});
    }
}

void ScenarioWatcher::takeChange() {
    // An open dialog or menu is about the scenario as it was, and may yet edit it.
    if (dialogOrMenuIsOpen()) {
        m_delay.start();
        return;
    }
    watchFile();
    const ScenarioDocument& document = m_session.document();
    if (!document.changedOnDisk()) {
        return;
    }
    if (document.modified()) {
        Q_EMIT m_session.noticed(tr("Another program changed %1. Saving will ask what to keep.")
                                     .arg(QFileInfo(document.file()).fileName()));
    } else {
        m_session.reload();
    }
}

} // namespace cachestorm
