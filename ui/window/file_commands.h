#pragma once

#include "ui/export/figure.h"
#include "ui/window/commands.h"
#include "ui/window/scenario_saver.h"

namespace cachestorm {

/// Opening, saving and exporting, and the choice of servers.
class FileCommands : public Commands {
    Q_OBJECT

public:
    FileCommands(Session& session, StormPage& page, ScenarioSaver& saver, QMenu& menu);

private:
    void addOpening(QMenu& menu);
    QMenu* addExports(QMenu& menu);
    void open();
    void saveRecordingAs();
    void writeRecording();
    void exportAs(const QString& kind, const QString& suffix);
    [[nodiscard]] FigureOptions figureInView() const;
    /// Empty if the user cancels.
    QString askForFile(const QString& title, const QString& kind, const QString& suffix);

    /// What to save, and where, once its storm has stopped.
    std::shared_ptr<const Run> m_runToSave;
    QString m_recordingFile;
};

} // namespace cachestorm
