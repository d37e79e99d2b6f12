#include "ui/text/caption.h"
#include "ui/timeline/tracks/tracks.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// A recording that does not say when the answered requests arrived has them where they ended.
std::uint64_t answeredAtTheEnd(const History& history, Answerer answerer, TimeRange during) {
    const auto sum = [&](Counter counter) { return history.sum(counter, during); };
    switch (answerer) {
    case Answerer::Cache:
        return sum(Counter::ServedFresh);
    case Answerer::LocalCopy:
        return sum(Counter::LocalHits);
    case Answerer::ExpiredValue:
        return sum(Counter::ServedExpired);
    case Answerer::OtherRequest:
        return sum(Counter::Served) -
               std::min(sum(Counter::Served),
                        sum(Counter::ServedFresh) + sum(Counter::ServedExpired) +
                            sum(Counter::ServedLoaded) + sum(Counter::LocalHits));
    case Answerer::Database:
        return sum(Counter::ServedLoaded);
    case Answerer::NoRow:
        return sum(Counter::NotFound);
    case Answerer::Fallback:
        return sum(Counter::Degraded);
    case Answerer::Failure:
        return sum(Counter::Failed);
    case Answerer::Pending:
        break;
    }
    return 0;
}

std::uint64_t requestsOf(const History& history, Answerer answerer, TimeRange during) {
    return history.answers().empty() ? answeredAtTheEnd(history, answerer, during)
                                     : history.answeredBy(answerer, during);
}

class RequestsTrack : public Track {
public:
    explicit RequestsTrack(const TrackContext& shared)
        : Track(shared), m_bucket(std::max(shared.bucket, windowLength)) {
        const Theme& t = theme();
        m_layers = {{Answerer::LocalCopy, localHitColour(t), Caption::tr("local hit")},
                    {Answerer::Cache, t.hit, Caption::tr("cache")},
                    {Answerer::ExpiredValue, t.stale, Caption::tr("old value")},
                    {Answerer::NoRow, t.notFound, Caption::tr("no row, no query")},
                    {Answerer::OtherRequest, t.waiting, Caption::tr("waited")},
                    {Answerer::Database, t.database, Caption::tr("database")},
                    {Answerer::Fallback, t.degraded, Caption::tr("degraded")},
                    {Answerer::Failure, t.failed, Caption::tr("failed")},
                    {Answerer::Pending, t.border, Caption::tr("no answer yet")}};
        // In a live storm some are pending in one frame and none in the next, and the legend must
        // not flicker.
        std::erase_if(m_layers, [&](const Layer& layer) {
            return !shared.any([&](const VariantColumn& column) {
                const History& history = column.history();
                const bool live = !column.finished && !history.answers().empty();
                return (live && layer.answerer == Answerer::Pending) ||
                       requestsOf(history, layer.answerer, {}) > 0;
            });
        });
    }

    [[nodiscard]] TrackHeading heading() const override {
        const bool atTheEnd = context().any([](const VariantColumn& column) {
            return column.history().answers().empty() && column.history().sum(Counter::Served) > 0;
        });
        const QString help =
            atTheEnd
                ? Caption::tr("Every request is drawn once, where it ended, in the colour of who "
                              "answered it. Each bar is the mean over %1.")
                : Caption::tr("Every request is drawn once, where it arrived, in the colour of who "
                              "answered it. Each bar is the mean over %1.");
        TrackHeading heading{.title = Caption::tr("Requests"),
                             .help = help.arg(Caption::duration(m_bucket)),
                             .weight = 1.1};
        for (const Layer& layer : m_layers) {
            heading.legend.push_back({Glyph::Square, layer.colour, layer.name});
        }
        return heading;
    }

    void measure(const Cell& cell) override {
        auto& stack = m_stacks.emplace_back();
        std::vector<double> totals;
        for (const Layer& layer : m_layers) {
            const Series& series = stack.emplace_back(cell.sample(m_bucket, [&](TimeRange during) {
                return perSecond(requestsOf(cell.history(), layer.answerer, during),
                                 during.length());
            }));
            totals.resize(series.points.size());
            for (std::size_t i = 0; i < totals.size(); ++i) {
                totals[i] += series.points[i].value;
                m_peak = std::max(m_peak, totals[i]);
            }
        }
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
                    const double top = std::min(std::round(band.y(totals[i])), floors[i] - 1);
                    boxes.push_back(cell.bar(points[i].during, {top, floors[i]}));
                    floors[i] = top;
                }
            }
            cell.list.boxes(std::move(boxes), m_layers[layer].colour);
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        std::vector<LegendEntry> values;
        for (const Layer& layer : m_layers) {
            const std::uint64_t count =
                requestsOf(cell.history(), layer.answerer, bucketAt(at, m_bucket));
            // A rate made of a handful of requests says less than their number.
            const QString value = count < 10
                                      ? Caption::tr("%1 in %2")
                                            .arg(Caption::count(count), Caption::duration(m_bucket))
                                      : Caption::rate(perSecond(count, m_bucket));
            if (count > 0) {
                values.push_back({Glyph::Square, layer.colour, layer.name + " " + value});
            }
        }
        return values;
    }

private:
    struct Layer {
        Answerer answerer;
        QColor colour;
        QString name;
    };

    [[nodiscard]] Band bandOf(const QRectF& rect) const {
        return {rect.top() + 2, rect.bottom(), axisTop(m_peak)};
    }

    Duration m_bucket;
    std::vector<Layer> m_layers;
    std::vector<std::vector<Series>> m_stacks; ///< By column, then layer.
    double m_peak = 0;
};

} // namespace

std::unique_ptr<Track> makeRequestsTrack(const TrackContext& context) {
    return std::make_unique<RequestsTrack>(context);
}

} // namespace cachestorm
