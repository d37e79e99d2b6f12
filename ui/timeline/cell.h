#pragma once

#include "ui/drawing/draw_list.h"
#include "ui/text/caption.h"
#include "ui/timeline/time_scale.h"

#include "core/analysis/analysis.h"
#include "core/history/run_info.h"

#include <functional>

namespace cachestorm {

/// One variant of a run, as a column.
struct VariantColumn {
    const Analysis* analysis = nullptr;
    ServerInfo serverInfo;
    bool pinned = false;
    bool finished = false;

    [[nodiscard]] const History& history() const { return analysis->history(); }
    [[nodiscard]] const Settings& settings() const { return analysis->variant().settings; }
    /// By the settings, or for a real program by what was seen.
    [[nodiscard]] bool usesLock() const;
    [[nodiscard]] bool hasLocalLock() const;
    [[nodiscard]] bool servesExpired() const;
    [[nodiscard]] bool observes(Metric metric) const { return history().header().observes(metric); }
    /// Whether such an event is planned, or has happened.
    [[nodiscard]] bool has(EventKind action) const;
};

/// A bar or mark that answers the pointer. It holds copies, as the run grows under it.
struct Hotspot {
    QRectF box;
    std::function<QStringList()> tip; ///< Plain text: a title, then further lines.
    RequestId request = RequestId::None;
    std::optional<KeyId> key;
};

/// One value for each bucket of a view. NaN is a gap.
struct Series {
    struct Point {
        TimeRange during;
        double value = 0;
    };

    std::vector<Point> points;
    double peak = 0;
};

/// A part of a cell's height, with the value at its top; zero is at its bottom.
struct Band {
    double top = 0;
    double bottom = 0;
    double most = 1;

    [[nodiscard]] double y(double value) const { return bottom - (height() * value / most); }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] double middle() const { return (top + bottom) / 2; }
    /// One of `count` rows from the top down, at most `tallest` apart.
    [[nodiscard]] Band row(std::size_t index, std::size_t count, double tallest) const;
};

/// One track of one column, and what is drawn there. Whatever it is given, it keeps to the view
/// and to the recorded time.
class Cell {
public:
    Cell(const VariantColumn& shown, std::size_t columnIndex, TimeRange view,
         const QRectF& rectangle, Typesetter& typesetter);

    [[nodiscard]] const Analysis& analysis() const { return *column->analysis; }
    [[nodiscard]] const History& history() const { return column->history(); }
    [[nodiscard]] const Theme& theme() const { return list.theme(); }

    [[nodiscard]] double x(Time at) const;
    /// On whole pixels, and at least `narrowest` wide.
    [[nodiscard]] QRectF bar(TimeRange during, const Band& band, double narrowest = 2) const;
    [[nodiscard]] bool shows(TimeRange during) const;
    /// The bucket length that takes at least so many pixels.
    [[nodiscard]] Duration bucketOf(double pixels) const;
    /// Buckets start at multiples of their length, so that scrolling does not change them.
    [[nodiscard]] Series sample(Duration bucket,
                                const std::function<double(TimeRange)>& valueOf) const;

    /// Whatever is above zero is at least two pixels high. Returns the boxes.
    std::vector<QRectF> area(const Series& series, const Band& band, const QColor& colour);
    void line(const Series& series, const Band& band, const QColor& colour, double width);
    /// A level line over the recorded time.
    void rule(double y, const QColor& colour);
    /// A few muted words in the middle, in place of data.
    void note(const QString& text);
    /// A glyph that labels keep off.
    QRectF mark(Glyph glyph, Time at, double y, const QColor& colour, double size = 9);

    const VariantColumn* column;
    std::size_t index;
    TimeScale scale;
    TimeRange visible; ///< The recorded part of the view; it may be empty.
    QRectF rect;
    DrawList list;
    std::vector<Hotspot> hotspots; ///< The last is on top.
};

/// The bucket that holds a moment.
TimeRange bucketAt(Time at, Duration bucket);
double perSecond(std::uint64_t count, Duration length);

} // namespace cachestorm
