#pragma once

#include "ui/timeline/cell.h"
#include "ui/timeline/track_kind.h"

#include <span>

namespace cachestorm {

struct LegendEntry {
    Glyph glyph{};
    QColor colour;
    QString text;
};

struct TrackHeading {
    QString title;
    QString note; ///< Beside the title.
    QString help;
    std::vector<LegendEntry> legend;
    double weight = 1; ///< Its share of the height.
};

struct AxisLabel {
    double y = 0;
    QString text;
    bool ruled = true; ///< With a grid line.
    QColor colour; ///< For one of several bands: its series'. The label then hangs inside the band.
};

/// What all the tracks of one frame share.
struct TrackContext {
    std::span<const VariantColumn> columns;
    const Theme* theme = nullptr;
    KeyId key = KeyId::Hot;
    /// For rates and ratios: long enough to hold several requests.
    Duration bucket{};

    [[nodiscard]] bool any(const std::function<bool(const VariantColumn&)>& test) const;
    [[nodiscard]] bool counted(Counter counter) const;
};

/// One row of the timeline, for one frame. It measures every column before it draws any, which is
/// how they come to share their value axes.
class Track {
public:
    explicit Track(const TrackContext& context) : m_context(context) {}
    virtual ~Track() = default;

    [[nodiscard]] virtual TrackHeading heading() const = 0;
    /// Called for each column in order.
    virtual void measure(const Cell& cell) = 0;
    /// The most wanted first.
    [[nodiscard]] virtual std::vector<AxisLabel> axis(const QRectF& rect) const = 0;
    virtual void draw(Cell& cell) const = 0;
    /// The values under the cursor, the most wanted first.
    [[nodiscard]] virtual std::vector<LegendEntry> read(const Cell& cell, Time at) const = 0;

protected:
    [[nodiscard]] const TrackContext& context() const { return m_context; }
    [[nodiscard]] const Theme& theme() const { return *m_context.theme; }

private:
    TrackContext m_context;
};

std::unique_ptr<Track> makeTrack(TrackKind kind, const TrackContext& context);
/// Those that have something to say. Settings count too, so that rows do not jump during a run.
std::vector<TrackKind> tracksFor(const TrackContext& context);

/// The line of a tooltip that says when something began and how long it lasted.
QString describeRange(TimeRange during);
/// The same for a mark, which may stand for several.
QStringList describeMark(Time at, std::size_t count);

} // namespace cachestorm
