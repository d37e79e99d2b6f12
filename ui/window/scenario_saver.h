#pragma once

#include "ui/session/session.h"

namespace cachestorm {

class StormPage;

/// Saves the scenario, and asks before anyone's edits are lost: the window's or another program's.
/// What cannot be read or written becomes the session's problem.
class ScenarioSaver : public QObject {
    Q_OBJECT

public:
    ScenarioSaver(Session& session, StormPage& page);

    /// False if nothing was saved.
    bool save();
    bool saveAs();
    /// With what was done by hand to the session's run. The window goes on with that scenario.
    void saveAsPlayed();
    /// Offers to save any edits first. False if the user wants to go on editing.
    bool mayDropEdits();

private:
    /// False if the user cancels, or takes the file's own version.
    bool write(const Scenario& scenario, const QString& file);
    [[nodiscard]] QString askForFile(const QString& title) const;

    Session& m_session;
    ScenarioDocument& m_document;
    StormPage& m_page;
};

/// Where a save dialog starts, without a suffix: the scenario's title in the folder used last.
QString suggestedPath(const ScenarioDocument& document);

} // namespace cachestorm
