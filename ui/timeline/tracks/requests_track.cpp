#include "ui/timeline/tracks/tracks.h"

#include <cmath>

namespace cachestorm {
namespace {

class RequestsTrack : public Track {
public:
    explicit RequestsTrack(const TrackContext& shared) : Track(shared) {
        const Theme& t = theme();
        m_layers = {{Counter::LocalHits, localHitColour(t), Caption::tr("local hit")},
                    {Counter::ServedFresh, t.hit, Caption::tr("hit")},
                    {Counter::ServedExpired, t.stale, Caption::tr("expired")},
                    {Counter::Waited, t.waiting, Caption::tr("waited")},
                    {Counter::ServedLoaded, t.database, Caption::tr("loaded")},
                    {Counter::NotFound, t.notFound, Caption::tr("no row")},
                    {Counter::Degraded, t.degraded, Caption::tr("degraded")},
                    {Counter::Failed, t.failed, Caption::tr("failed")}};
        std::erase_if(m_layers, [&](const Layer& layer) { return !shared.counted(layer.counter); });
    }

    [[nodiscard]] TrackHeading heading() const override {
        TrackHeading heading{
            .title = Caption::tr("Requests"),
            .help = Caption::tr("Requests a second, by how they were answered. One that waits is "
                                "drawn when its wait starts, and again if it is not served. Each "
                                "bar is the mean over %1.")
                        .arg(Caption::duration(context().bucket)),
            .weight = 1.1};
        for (const Layer& layer : m_layers) {
            heading.legend.push_back({Glyph::Square, layer.colour, layer.name});
        }
        heading.legend.push_back({Glyph::Line, theme().text, Caption::tr("arriving")});
        return heading;
    }

    void measure(const Cell& cell) override {
        auto& stack = m_stacks.emplace_back();
        std::vector<double> totals;
        for (const Layer& layer : m_layers) {
            const Series& series =
                stack.emplace_back(cell.sample(context().bucket, [&](TimeRange during) {
                    return rate(cell, layer.counter, during);
                }));
            totals.resize(series.points.size());
            for (std::size_t i = 0; i < totals.size(); ++i) {
                totals[i] += series.points[i].value;
                m_peak = std::max(m_peak, totals[i]);
            }
        }
        // While requests queue or query, the bars fall short though the traffic has not.
        std::size_t bucket = 0;
        m_arrivals.push_back(cell.sample(context().bucket, [&](TimeRange during) {
            const double arriving = rate(cell, Counter::Requests, during);
            m_arrivalPeak = std::max(m_arrivalPeak, arriving);
            const bool fallsShort = bucket < totals.size() && totals[bucket] < arriving / 2;
            ++bucket;
            const bool heldUp = cell.history().peak(Gauge::Queued, during) > 0 ||
                                (fallsShort && cell.history().peak(Gauge::DbInFlight, during) > 1);
            return heldUp ? arriving : std::nan("");
        }));
        m_peak = std::max(m_peak, m_arrivals.back().peak);
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        if (m_peak == 0) {
            return {};
        }
        const Band band = bandOf(rect);
        if (band.height() < theme().px(44)) {
            return {{band.top, Caption::rate(band.most)}};
        }
        return {{band.top, Caption::rate(band.most)},
                {band.bottom, "0", false},
                {band.middle(), Caption::rate(band.most / 2)}};
    }

    void draw(Cell& cell) const override {
        const Band band = bandOf(cell.rect);
        cell.rule(band.bottom, theme().border);
        std::vector<double> totals;
        std::vector<double> floors;
        for (std::size_t layer = 0; layer < m_layers.size(); ++layer) {
            const auto& points = m_stacks[cell.index][layer].points;
            totals.resize(points.size());
            floors.resize(points.size(), band.bottom);
            std::vector<QRectF> boxes;
            for (std::size_t i = 0; i < points.size(); ++i) {
                if (points[i].value > 0) {
                    totals[i] += points[i].value;
                    // One failure among thousands of hits still gets its pixel.
                    const double top =
                        std::min(std::round(band.y(std::min(totals[i], band.most))), floors[i] - 1);
                    boxes.push_back(cell.bar(points[i].during, {top, floors[i]}));
                    floors[i] = top;
                }
            }
            cell.list.boxes(std::move(boxes), m_layers[layer].colour);
        }
        cell.line(m_arrivals[cell.index], band, theme().text, 1.5);
        for (std::size_t i = 0; i < totals.size(); ++i) {
            if (totals[i] > band.most) {
                const TimeRange during = m_arrivals[cell.index].points[i].during;
                cell.mark(Glyph::Triangle, during.from + (during.length() / 2), band.top + 2,
                          theme().text, 7);
            }
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        std::vector<LegendEntry> values;
        for (const Layer& layer : m_layers) {
            const TimeRange bucket = bucketAt(at, context().bucket);
            const std::uint64_t count = cell.history().sum(layer.counter, bucket);
            // A rate made of a handful of requests says less than their number.
            const QString value =
                count < 10 ? Caption::tr("%1 in %2")
                                 .arg(Caption::count(count), Caption::duration(bucket.length()))
                           : Caption::rate(rate(cell, layer.counter, bucket));
            if (count > 0) {
                values.push_back({Glyph::Square, layer.colour, layer.name + " " + value});
            }
        }
        return values;
    }

private:
    struct Layer {
        Counter counter;
        QColor colour;
        QString name;
    };

    static double rate(const Cell& cell, Counter counter, TimeRange during) {
        return perSecond(cell.history().sum(counter, during), during.length());
    }

    [[nodiscard]] Band bandOf(const QRectF& rect) const {
        // A queue that empties at once would flatten all else, so its bar is cut off and marked.
        const double most = m_arrivalPeak > 0 ? std::min(m_peak, 2 * m_arrivalPeak) : m_peak;
        return {rect.top() + 2, rect.bottom(), axisTop(most)};
    }

    std::vector<Layer> m_layers;
    std::vector<std::vector<Series>> m_stacks; ///< By column, then layer.
    std::vector<Series> m_arrivals;
    double m_peak = 0;
    double m_arrivalPeak = 0;
};

} // namespace

std::unique_ptr<Track> makeRequestsTrack(const TrackContext& context) {
    return std::make_unique<RequestsTrack>(context);
}

} // namespace cachestorm
