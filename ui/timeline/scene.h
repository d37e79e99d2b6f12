#pragma once

#include "ui/timeline/pick.h"
#include "ui/timeline/track.h"

#include "core/analysis/run.h"

namespace cachestorm {

/// One line over a track, for those who see it for the first time.
struct TrackCaption {
    QString text;
    double weight = 1; ///< The track's share of the height.
};

struct SceneOptions {
    const Run* run = nullptr;
    const Run* pinned = nullptr;
    bool live = false;
    TimeRange view;
    std::optional<TimeRange> overview; ///< What the whole-run strip spans; with none, no strip.
    std::vector<TrackKind> tracks;
    std::optional<KeyId> key;
    std::optional<Time> playhead;
    std::optional<TimeRange> selection;
    QRectF rect;
    /// None, or one for each track. They take the place of the scorecards and the left margin.
    std::vector<TrackCaption> captions;
};

/// What lies under a point.
struct Hit {
    enum class Zone : std::uint8_t { Nothing, Scorecard, Ruler, Tracks, Overview };

    Zone zone = Zone::Nothing;
    Pick pick;
    QStringList tip;
};

/// One frame of the timeline, laid out and reduced to pixels, for the window or for a file.
/// The runs and the typesetter outlive it.
class Scene {
public:
    Scene(SceneOptions options, Typesetter& typesetter);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    // In the order painted.
    [[nodiscard]] const DrawList& ground() const { return m_ground; }
    /// Tracks row by row, then the rows of events and of the whole run.
    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    /// The selection and the playhead.
    [[nodiscard]] const DrawList& veil() const { return m_veil; }
    [[nodiscard]] const DrawList& captions() const { return m_captions; }
    /// A line through every column, with the values there.
    [[nodiscard]] DrawList cursor(Time at) const;
    void paint(QPainter& painter) const;

    [[nodiscard]] Hit hit(QPointF point) const;
    [[nodiscard]] std::size_t columnCount() const { return m_columns.size(); }
    [[nodiscard]] const std::vector<TrackKind>& tracks() const { return m_options.tracks; }
    [[nodiscard]] const Cell& cell(TrackKind track, std::size_t column) const;
    [[nodiscard]] TimeScale scale(std::size_t column) const;
    [[nodiscard]] TimeScale overviewScale(std::size_t column) const;

private:
    struct Row {
        std::unique_ptr<Track> track;
        TrackHeading heading;
        Band band;
    };

    [[nodiscard]] bool captioned() const { return !m_options.captions.empty(); }
    void chooseContents();
    void layOut();
    void shareHeight();
    void shareHeightUnderCaptions();
    void drawMargins();
    void drawRow(const Row& row);
    void drawAxis(const Row& row, const QRectF& first);
    void drawVeil();
    [[nodiscard]] QRectF rectOf(std::size_t column, const Band& band) const;

    SceneOptions m_options;
    Typesetter& m_typesetter;
    const Theme& m_theme;
    std::vector<VariantColumn> m_columns;
    TrackContext m_context;
    std::vector<Row> m_rows;

    double m_headingWidth = 0;
    double m_left = 0; ///< Of the first column.
    double m_width = 0;
    double m_gap = 0;
    Band m_scorecards;
    Band m_ruler;
    Band m_events;
    Band m_tracks;
    Band m_overview;

    DrawList m_ground;
    std::vector<Cell> m_cells;
    DrawList m_veil;
    DrawList m_captions;
};

} // namespace cachestorm
