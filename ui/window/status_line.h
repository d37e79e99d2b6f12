#pragma once

#include "ui/session/session.h"

#include <QWidget>

namespace cachestorm {

class ElidedLabel;

/// What the storm is doing and what it runs on. A notice or an armed fault takes the latter's
/// place.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    StatusLine(Session& session, const TimelineView& timeline);

private:
    void refresh();
    [[nodiscard]] QString activity() const;
    [[nodiscard]] QString waiting() const;
    [[nodiscard]] QString serverInfo() const;

    Session& m_session;
    const TimelineView& m_timeline;
    ElidedLabel* m_activity;
    ElidedLabel* m_serverInfo;
    ElidedLabel* m_notice;
    QString m_noticed;
    QTimer m_noticeTimer;
};

} // namespace cachestorm
