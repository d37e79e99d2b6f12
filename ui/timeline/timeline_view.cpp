#include "ui/timeline/timeline_view.h"

#include "ui/timeline/plot.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace cachestorm {
namespace {

constexpr Duration narrowestView = std::chrono::microseconds(50);
/// A live run up to this long is shown whole; a longer one scrolls through `liveView`.
constexpr Duration longestShownWhole = std::chrono::seconds(15);
constexpr Duration liveView = std::chrono::seconds(8);

Duration plannedLength(const Run& run) {
    return run.variants().front().variant().settings.duration;
}

} // namespace

TimelineView::TimelineView(QWidget* parent) : QWidget(parent) {
    m_plot = std::make_unique<Plot>(this, [this] {
        return SceneOptions{.run = m_run.get(),
                            .pinned = m_pinned.get(),
                            .live = m_live,
                            .view = m_view,
                            .overview = wholeRun(),
                            .tracks = m_tracks,
                            .key = m_key,
                            .playhead = m_playhead,
                            .selection = m_selection};
    });
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Timeline"));
}

TimelineView::~TimelineView() = default;

void TimelineView::setRun(std::shared_ptr<const Run> run, bool live) {
    m_plot->invalidate();
    m_run = std::move(run);
    m_live = live && m_run;
    m_recorded = {};
    m_drag.reset();
    m_playhead.reset();
    m_fitted = !m_live || plannedLength(*m_run) <= longestShownWhole;
    m_view = m_fitted ? wholeRun() : TimeRange{Time::zero(), liveView};
    setSelection(std::nullopt);
    setFollowing(m_live);
}

void TimelineView::refresh(bool live) {
    if (!m_run) {
        return;
    }
    Duration recorded{};
    for (const Analysis& variant : m_run->variants()) {
        recorded += variant.history().end();
    }
    const bool grew = std::exchange(m_recorded, recorded) != recorded;
    if (std::exchange(m_live, live) != live || grew) {
        keepUp();
    }
}

void TimelineView::setPinned(std::shared_ptr<const Run> run) {
    m_pinned = std::move(run);
    keepUp();
}

void TimelineView::setTracks(std::vector<TrackKind> tracks) {
    m_tracks = std::move(tracks);
    m_plot->invalidate();
}

void TimelineView::setKey(std::optional<KeyId> key) {
    if (std::exchange(m_key, key) != key) {
        m_plot->invalidate();
    }
}

void TimelineView::setPlayhead(std::optional<Time> at) {
    if (std::exchange(m_playhead, at) == at) {
        return;
    }
    m_plot->invalidate();
    if (at && !m_drag && (*at < m_view.from || *at > m_view.to)) {
        // A page at a time: a picture that stands still is easier to read than one that slides.
        const Time from = *at - (m_view.length() / 10);
        moveTo({from, from + m_view.length()});
    }
}

void TimelineView::setSelection(std::optional<TimeRange> range) {
    if (std::exchange(m_selection, range) != range) {
        m_plot->invalidate();
        Q_EMIT selectionChanged();
    }
}

void TimelineView::setFollowing(bool following) {
    const bool changed = std::exchange(m_following, following) != following;
    if (following) {
        keepUp();
    }
    if (changed) {
        Q_EMIT followingChanged(following);
    }
}

bool TimelineView::following() const {
    return m_following;
}

TimeRange TimelineView::visibleRange() const {
    return m_view;
}

std::optional<TimeRange> TimelineView::selection() const {
    return m_selection;
}

const Scene& TimelineView::scene() const {
    return m_plot->scene();
}

QSize TimelineView::minimumSizeHint() const {
    return {Theme::current().px(380), Theme::current().px(220)};
}

void TimelineView::showRange(TimeRange range) {
    range.to = std::min(range.to, std::max(wholeRun().to, range.from));
    moveTo(range);
}

void TimelineView::zoom(double factor) {
    const bool atPlayhead = m_playhead && m_view.contains(*m_playhead);
    const Time pivot = atPlayhead ? *m_playhead : m_view.from + (m_view.length() / 2);
    zoomAround(factor, pivot);
}

void TimelineView::pan(double shareOfWidth) {
    const Duration shift = fromSeconds(toSeconds(m_view.length()) * shareOfWidth);
    moveTo({m_view.from + shift, m_view.to + shift});
}

void TimelineView::fit() {
    m_fitted = true;
    m_view = wholeRun();
    m_plot->invalidate();
}

TimeRange TimelineView::wholeRun() const {
    Time end = m_run ? m_run->end() : Time::zero();
    if (m_live) {
        const Duration planned = plannedLength(*m_run);
        end = std::max(end, planned <= longestShownWhole ? planned : liveView);
    }
    if (m_pinned) {
        end = std::max(end, m_pinned->end());
    }
    return {Time::zero(),
            end > Time::zero() ? std::max(end, narrowestView) : std::chrono::seconds(1)};
}

void TimelineView::keepUp() {
    if (m_fitted && (m_following || !m_live)) {
        m_view = wholeRun();
    } else if (m_following && m_run) {
        const Time end = std::max(m_run->end(), m_view.length());
        m_view = {end - m_view.length(), end};
    }
    m_view = keptWithin(m_view, wholeRun());
    m_plot->invalidate();
}

void TimelineView::moveTo(TimeRange range) {
    range.to = std::max(range.to, range.from + narrowestView);
    m_view = keptWithin(range, wholeRun());
    m_fitted = m_view == wholeRun();
    m_plot->invalidate();
    setFollowing(false);
}

void TimelineView::zoomAround(double factor, Time pivot) {
    if (!(factor > 0)) {
        return;
    }
    const double old = toSeconds(m_view.length());
    const Duration length = fromSeconds(
        std::clamp(old / factor, toSeconds(narrowestView), toSeconds(wholeRun().length())));
    const Time from = pivot - fromSeconds(toSeconds(pivot - m_view.from) * toSeconds(length) / old);
    // Zooming out keeps up with a live run; zooming in is for looking at something.
    const bool keepsUp = m_live && m_following && factor <= 1;
    if (keepsUp) {
        m_view.from = m_view.to - length;
        m_fitted = length == wholeRun().length() && plannedLength(*m_run) <= longestShownWhole;
        keepUp();
    } else {
        moveTo({from, from + length});
    }
}

bool TimelineView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        showTip(help->pos(), help->globalPos());
        return true;
    }
    case QEvent::Leave:
        m_plot->setPointer(std::nullopt);
        break;
    case QEvent::StyleChange:
    case QEvent::LanguageChange:
        if (m_plot) {
            m_plot->invalidate();
        }
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void TimelineView::showTip(const QPoint& at, const QPoint& onScreen) {
    QStringList lines = scene().hit(at).tip;
    if (lines.isEmpty()) {
        QToolTip::hideText();
        return;
    }
    for (QString& line : lines) {
        line = line.toHtmlEscaped();
    }
    const QString title = lines.takeFirst();
    QToolTip::showText(onScreen, "<qt><b>" + title + "</b><br>" + lines.join("<br>") + "</qt>",
                       this, QRect(at - QPoint(8, 8), QSize(16, 16)));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    const Hit hit = scene().hit(event->position());
    if (event->button() != Qt::LeftButton || hit.zone == Hit::Zone::Nothing) {
        event->ignore();
        return;
    }
    m_drag = {Drag::Kind::Pan, event->position(), hit.pick, m_view};
    if (hit.zone == Hit::Zone::Scorecard) {
        m_drag->kind = Drag::Kind::Scorecard;
    } else if (hit.zone == Hit::Zone::Overview) {
        m_drag->kind = Drag::Kind::ScrubOverview;
        dragTo(event->position());
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag->kind = Drag::Kind::Select;
    } else if (hit.zone == Hit::Zone::Ruler) {
        m_drag->kind = Drag::Kind::ScrubRuler;
        dragTo(event->position());
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_drag) {
        m_drag->moved = m_drag->moved || (point - m_drag->start).manhattanLength() > 4;
        if (m_drag->moved) {
            m_plot->setPointer(std::nullopt);
            dragTo(point);
        }
        return;
    }
    m_plot->setPointer(point);
    const Hit hit = scene().hit(point);
    const bool clickable = hit.pick.request != RequestId::None ||
                           (hit.zone != Hit::Zone::Nothing && hit.zone != Hit::Zone::Tracks);
    setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void TimelineView::dragTo(QPointF point) {
    const Drag drag = *m_drag;
    const TimeScale scale = drag.kind == Drag::Kind::ScrubOverview
                                ? scene().overviewScale(drag.pick.variant)
                                : scene().scale(drag.pick.variant);
    const Time at = std::clamp(scale.timeAt(point.x()), scale.range.from, scale.range.to);
    switch (drag.kind) {
    case Drag::Kind::Pan: {
        const Duration shift = scale.timeAt(drag.start.x()) - scale.timeAt(point.x());
        setCursor(Qt::ClosedHandCursor);
        moveTo({drag.view.from + shift, drag.view.to + shift});
        break;
    }
    case Drag::Kind::Select:
        setFollowing(false);
        if (at != drag.pick.at) {
            setSelection(TimeRange{std::min(at, drag.pick.at), std::max(at, drag.pick.at)});
        }
        break;
    case Drag::Kind::ScrubOverview: {
        const Time from = at - (m_view.length() / 2);
        moveTo({from, from + m_view.length()});
        [[fallthrough]];
    }
    case Drag::Kind::ScrubRuler:
        Q_EMIT scrubbed(std::min(at, m_run->end()));
        break;
    case Drag::Kind::Scorecard:
        break;
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !m_drag) {
        return;
    }
    const Drag drag = *std::exchange(m_drag, std::nullopt);
    unsetCursor();
    if (drag.moved) {
        return;
    }
    if (drag.kind == Drag::Kind::Scorecard) {
        Q_EMIT scorecardClicked(drag.pick.variant);
    } else if (drag.kind == Drag::Kind::Select) {
        setSelection(std::nullopt);
    } else if (drag.kind == Drag::Kind::Pan) {
        Q_EMIT picked(drag.pick);
    }
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    const Hit hit = scene().hit(event->position());
    if (hit.zone == Hit::Zone::Nothing || m_drag) {
        event->ignore();
        return;
    }
    constexpr double notch = 120;
    const QPoint turn = event->angleDelta();
    if (std::abs(turn.x()) > std::abs(turn.y())) {
        pan(-turn.x() / notch / 10);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(-turn.y() / notch / 10);
    } else if (turn.y() != 0) {
        zoomAround(std::pow(1.4, turn.y() / notch),
                   std::clamp(hit.pick.at, m_view.from, m_view.to));
    }
}

} // namespace cachestorm
