#pragma once

#include "ui/session/session.h"
#include "ui/window/storm_page.h"

#include <QAction>
#include <QMenu>

class QToolButton;

namespace cachestorm {

/// A family of the window's commands.
class Commands : public QObject {
protected:
    Commands(Session& session, StormPage& page);

    /// `keys` are portable and separated by "; ". What `act` throws becomes the session's problem.
    QAction* add(QMenu& menu, const QString& text, const QString& keys, std::function<void()> act);
    QToolButton* addToToolBar(QAction* action);
    /// Calls `refresh` now, and whenever the session's state changes.
    void keepFresh(const std::function<void()>& refresh);
    /// The run has something to show.
    [[nodiscard]] bool hasData() const;

    Session& m_session;
    StormPage& m_page;
};

} // namespace cachestorm
