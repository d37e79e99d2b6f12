#pragma once

#include "ui/session/session.h"

#include <QStackedWidget>

namespace cachestorm {

class EmptyView;

/// The timeline kept in step with the session, or the empty view while there is nothing to draw.
class TimelinePane : public QStackedWidget {
    Q_OBJECT

public:
    explicit TimelinePane(Session& session);

    [[nodiscard]] TimelineView& timeline() const { return *m_timeline; }
    [[nodiscard]] EmptyView& emptyView() const { return *m_empty; }

    /// Leaves a replay, and shows the end of the run as it grows.
    void followLive();

private:
    void connectSession();
    void connectTimeline();
    void showRun();
    void showPinned();
    void choosePage();

    Session& m_session;
    TimelineView* m_timeline;
    EmptyView* m_empty;
    QTimer m_patience;
    /// How much the live view showed before a finding or a replay zoomed it.
    std::optional<Duration> m_liveLength;
};

} // namespace cachestorm
