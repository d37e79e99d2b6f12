#pragma once

#include "core/analysis/run.h"
#include "ui/timeline/pick.h"
#include "ui/timeline/track_kind.h"

#include <QWidget>

namespace cachestorm {

class Plot;
class Scene;

/// One column a variant: scorecard, ruler, tracks and the whole-run strip, on shared axes.
/// It zooms, pans, selects and shows its cursor by itself, and paints only when something changed.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(QWidget* parent = nullptr);
    ~TimelineView() override;

    /// Null shows nothing. A live run's view follows its end until the user pans.
    void setRun(std::shared_ptr<const Run> run, bool live);
    /// The run grew, or stopped growing.
    void refresh(bool live);
    /// Another run's variants, as further columns.
    void setPinned(std::shared_ptr<const Run> run);
    /// Empty: every track that has something to say about the run.
    void setTracks(std::vector<TrackKind> tracks);
    /// The key that the lock tracks follow; with none, the most troubled.
    void setKey(std::optional<KeyId> key);
    /// Scorecards count up to the playhead, what lies past it is dimmed, and it stays in view.
    void setPlayhead(std::optional<Time> at);
    /// Scorecards count within a selection.
    void setSelection(std::optional<TimeRange> range);
    void setFollowing(bool following);

    [[nodiscard]] bool following() const;
    [[nodiscard]] TimeRange visibleRange() const;
    [[nodiscard]] std::optional<TimeRange> selection() const;
    /// What is drawn, and where. Valid until the view next changes.
    [[nodiscard]] const Scene& scene() const;
    [[nodiscard]] QSize minimumSizeHint() const override;

    void showRange(TimeRange range);
    void zoom(double factor); ///< Above 1 zooms in.
    void pan(double shareOfWidth);
    void fit();

Q_SIGNALS:
    void followingChanged(bool following);
    /// A variant past the run's own is one of the pinned run's.
    void picked(const cachestorm::Pick& pick);
    void scrubbed(cachestorm::Time at);
    void selectionChanged();
    /// A click on a scorecard, asking for all its metrics.
    void scorecardClicked(std::size_t variant);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Drag {
        enum class Kind : std::uint8_t { Pan, Select, ScrubRuler, ScrubOverview, Scorecard };

        Kind kind{};
        QPointF start;
        Pick pick;
        TimeRange view;
        bool moved = false;
    };

    /// All the time that the view may show.
    [[nodiscard]] TimeRange wholeRun() const;
    void zoomAround(double factor, Time pivot);
    void moveTo(TimeRange range);
    void keepUp();
    void dragTo(QPointF point);
    void showTip(const QPoint& at, const QPoint& onScreen);

    std::shared_ptr<const Run> m_run;
    std::shared_ptr<const Run> m_pinned;
    std::vector<TrackKind> m_tracks;
    std::optional<KeyId> m_key;
    std::optional<Time> m_playhead;
    std::optional<TimeRange> m_selection;
    TimeRange m_view{Time::zero(), std::chrono::seconds(1)};
    Duration m_recorded{}; ///< Over all variants, at the last refresh.
    bool m_live = false;
    bool m_following = false;
    bool m_fitted = false; ///< The view grows with the run.
    std::optional<Drag> m_drag;
    std::unique_ptr<Plot> m_plot;
};

} // namespace cachestorm
