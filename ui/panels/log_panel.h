#pragma once

#include <QScrollArea>

namespace cachestorm {

class Session;

/// Stands in for the settings while a log is shown: what was taken from it, and what it cannot
/// tell.
class LogPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit LogPanel(Session& session);

private:
    void refresh();

    Session& m_session;
};

} // namespace cachestorm
