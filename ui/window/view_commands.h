#pragma once

#include "ui/window/commands.h"

namespace cachestorm {

/// Zoom, tracks, panels, theme and language.
class ViewCommands : public Commands {
    Q_OBJECT

public:
    ViewCommands(Session& session, StormPage& page, QMenu& timelineMenu, QMenu& viewMenu);

    /// Named in the language that it switches to.
    [[nodiscard]] QAction* otherLanguage() const { return m_otherLanguage; }

private:
    void addZoom(QMenu& menu);
    void addTracks(QMenu& menu);
    void addPanels(QMenu& menu);
    void addLooks(QMenu& menu);
    void clearMarks();

    QAction* m_otherLanguage = nullptr;
};

} // namespace cachestorm
