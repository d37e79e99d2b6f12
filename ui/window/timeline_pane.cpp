#include "ui/window/timeline_pane.h"

#include "ui/window/empty_view.h"

namespace cachestorm {

TimelinePane::TimelinePane(Session& session)
    : m_session(session), m_timeline(new TimelineView), m_empty(new EmptyView(session)) {
    addWidget(m_empty);
    addWidget(m_timeline);
    setFocusPolicy(Qt::ClickFocus);
    // Most runs start within this time, and then the empty view need not flash up.
    m_patience.setInterval(std::chrono::milliseconds(300));
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, &TimelinePane::choosePage);

    const ViewState& view = session.view();
    showRun();
    m_timeline->setTracks(view.tracks());
    m_timeline->setKey(view.key());
    m_timeline->setSelection(view.selection());
    m_timeline->setPlayhead(session.playback().playhead());
    choosePage();
    connectSession();
    connectTimeline();
}

void TimelinePane::followLive() {
    m_session.playback().seek({});
    m_session.view().setSelection({});
    m_session.view().setPick({});
    if (m_liveLength) {
        m_timeline->showRange({Time::zero(), *std::exchange(m_liveLength, {})});
    }
    m_timeline->setFollowing(true);
}

void TimelinePane::connectSession() {
    connect(&m_session, &Session::runChanged, this, [this] {
        m_patience.start();
        showRun();
    });
    for (const auto change : {&Session::runGrew, &Session::stateChanged}) {
        connect(&m_session, change, this, [this] {
            m_timeline->refresh(m_session.live());
            choosePage();
        });
    }
    connect(&m_session, &Session::pinnedChanged, this, &TimelinePane::showPinned);
    connect(&m_session, &Session::caughtUp, this, &TimelinePane::followLive);
    connect(&m_session.playback(), &Playback::moved, this, [this] {
        const std::optional<Time> playhead = m_session.playback().playhead();
        if (playhead) {
            m_timeline->setFollowing(false);
        }
        m_timeline->setPlayhead(playhead);
    });

    ViewState* view = &m_session.view();
    connect(view, &ViewState::tracksChanged, this,
            [this, view] { m_timeline->setTracks(view->tracks()); });
    connect(view, &ViewState::keyChanged, this, [this, view] { m_timeline->setKey(view->key()); });
    connect(view, &ViewState::selectionChanged, this,
            [this, view] { m_timeline->setSelection(view->selection()); });
    connect(view, &ViewState::zoomRequested, this, [this](TimeRange range) {
        if (!m_liveLength) {
            m_liveLength = m_timeline->visibleRange().length();
        }
        m_timeline->setFollowing(false);
        m_timeline->showRange(range);
    });
}

void TimelinePane::connectTimeline() {
    connect(m_timeline, &TimelineView::picked, this,
            [this](const Pick& pick) { m_session.view().setPick(pick); });
    connect(m_timeline, &TimelineView::scrubbed, this,
            [this](Time at) { m_session.playback().seek(at); });
    connect(m_timeline, &TimelineView::selectionChanged, this,
            [this] { m_session.view().setSelection(m_timeline->selection()); });
}

void TimelinePane::showRun() {
    m_liveLength.reset();
    m_timeline->setRun(m_session.run(), m_session.live());
    showPinned();
}

void TimelinePane::showPinned() {
    const bool isAnother = m_session.pinned() != m_session.run();
    m_timeline->setPinned(isAnother ? m_session.pinned() : nullptr);
}

void TimelinePane::choosePage() {
    if (m_session.hasData()) {
        setCurrentWidget(m_timeline);
    } else if (!m_session.live() || !m_patience.isActive()) {
        setCurrentWidget(m_empty);
    }
}

} // namespace cachestorm
