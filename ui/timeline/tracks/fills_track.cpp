#include "ui/text/caption.h"
#include "ui/timeline/tracks/tracks.h"

#include <algorithm>

namespace cachestorm {
namespace {

class FillsTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        return {.title = Caption::tr("Fills"),
                .help = Caption::tr("The values stored in the cache, for all keys. The database "
                                    "was not seen, so each fill stands for the query before it."),
                .legend = {{Glyph::Square, theme().database, Caption::tr("fills in each bar")}},
                .weight = 0.9};
    }

    void measure(const Cell& cell) override {
        m_fills.push_back(cell.sample(bucketOf(cell), [&](TimeRange in) {
            return cell.history().sum(Counter::DbQueries, in);
        }));
        m_peak = std::max(m_peak, m_fills.back().peak);
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        const Band band = bandOf(rect);
        return {{band.top, Caption::number(band.most)}, {band.bottom, "0", false}};
    }

    void draw(Cell& cell) const override {
        if (!cell.column->observes(Metric::DbQueries)) {
            cell.note(Caption::tr("no cache was recognised"));
            return;
        }
        cell.rule(cell.rect.bottom(), theme().border);
        cell.area(m_fills[cell.index], bandOf(cell.rect), theme().database);
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const std::uint64_t fills =
            cell.history().sum(Counter::DbQueries, bucketAt(at, bucketOf(cell)));
        if (fills == 0) {
            return {};
        }
        return {{Glyph::Square, theme().database, Caption::count(fills)}};
    }

private:
    static Duration bucketOf(const Cell& cell) { return cell.bucketOf(4); }

    [[nodiscard]] Band bandOf(const QRectF& rect) const {
        return {rect.top() + 3, rect.bottom(), axisTop(std::max(m_peak, 2.0))};
    }

    std::vector<Series> m_fills;
    double m_peak = 0;
};

} // namespace

std::unique_ptr<Track> makeFillsTrack(const TrackContext& context) {
    return std::make_unique<FillsTrack>(context);
}

} // namespace cachestorm
