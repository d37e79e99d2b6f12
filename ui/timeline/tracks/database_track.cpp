#include "ui/timeline/tracks/tracks.h"

#include <cmath>

namespace cachestorm {
namespace {

/// The most queries in any of the windows that tile `during`, if that is more than `best`.
std::uint64_t busiestQueryWindow(const History& history, TimeRange during, std::uint64_t best) {
    const std::uint64_t total = history.sum(Counter::DbQueries, during);
    if (total <= best || during.length() <= queryRateSpan) {
        return std::max(total, best);
    }
    const auto windows = std::max<Duration::rep>(during.length() / queryRateSpan / 2, 1);
    const Time middle = during.from + (windows * queryRateSpan);
    return busiestQueryWindow(history, {middle, during.to},
                              busiestQueryWindow(history, {during.from, middle}, best));
}

/// Always counted over the same span, so that its height does not depend on the zoom.
double queryRateIn(const History& history, TimeRange bucket) {
    const Time from = std::max(Time::zero(), std::min(bucket.from, bucket.to - queryRateSpan));
    return perSecond(busiestQueryWindow(history, {from, bucket.to}, 0), queryRateSpan);
}

double hitRatioIn(const History& history, TimeRange during) {
    const auto hits = static_cast<double>(history.sum(Counter::CacheHits, during));
    const double reads = hits + static_cast<double>(history.sum(Counter::CacheMisses, during));
    return reads > 0 ? hits / reads : std::nan("");
}

/// Three bands, as the three quantities have three units.
class DatabaseTrack : public Track {
public:
    explicit DatabaseTrack(const TrackContext& shared)
        : Track(shared), m_cached(shared.any([](const VariantColumn& column) {
              return column.history().header().hasCache && column.observes(Metric::CacheHits);
          })) {}

    [[nodiscard]] TrackHeading heading() const override {
        TrackHeading heading{
            .title = Caption::tr("Database"),
            .help = Caption::tr("From the top: the share of reads that the cache answered, "
                                "queries a second counted over the last 100 ms, and the queries "
                                "that the database had at once."),
            .legend = {{Glyph::Line, theme().hit, Caption::tr("cache hit ratio")},
                       {Glyph::Square, rateColour(), Caption::tr("queries/s")},
                       {Glyph::Square, inFlightColour(), Caption::tr("in flight")}},
            .weight = m_cached ? 2.4 : 1.6};
        if (!m_cached) {
            heading.legend.erase(heading.legend.begin());
        }
        return heading;
    }

    void measure(const Cell& cell) override {
        const History& history = cell.history();
        const Duration fine = cell.bucketOf(1);
        const Samples& samples = m_samples.emplace_back(Samples{
            cell.sample(context().bucket, [&](TimeRange in) { return hitRatioIn(history, in); }),
            cell.sample(fine, [&](TimeRange in) { return queryRateIn(history, in); }),
            cell.sample(fine, [&](TimeRange in) { return history.peak(Gauge::DbInFlight, in); })});
        m_peakRate = std::max(m_peakRate, samples.rate.peak);
        m_peakInFlight = std::max(m_peakInFlight, samples.inFlight.peak);
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        const auto [ratio, rate, inFlight] = bandsOf(rect);
        std::vector<AxisLabel> labels{
            {rate.top, Caption::rate(rate.most), true, blend(theme().database, theme().text, 0.22)},
            {inFlight.top, Caption::number(inFlight.most), true, theme().muted}};
        if (m_cached) {
            // In a low band the label is as near to a line at zero as to one at the top.
            const QString range = ratio.height() < theme().px(30) ? "0–" : "";
            labels.push_back({ratio.top, range + Caption::percent(1), true, theme().hit});
        }
        if (rate.height() >= theme().px(44)) {
            labels.push_back({rate.middle(), Caption::rate(rate.most / 2)});
        }
        return labels;
    }

    void draw(Cell& cell) const override {
        const auto [ratio, rate, inFlight] = bandsOf(cell.rect);
        const Samples& samples = m_samples[cell.index];
        if (m_cached) {
            cell.rule(ratio.bottom, theme().border);
        }
        cell.area(samples.ratio, ratio, withAlpha(theme().hit, 0.14));
        cell.line(samples.ratio, ratio, theme().hit, 1.5);
        cell.rule(rate.bottom, theme().border);
        drawTitled(cell, samples.rate, rate, rateColour(), Caption::tr("queries a second"));
        cell.rule(inFlight.bottom, theme().border);
        drawTitled(cell, samples.inFlight, inFlight, inFlightColour(),
                   Caption::tr("queries at once"));
        if (m_cached && ratio.height() >= theme().px(15)) {
            for (const auto& [during, value] : samples.ratio.points) {
                if (value < 0.9) {
                    cell.list.reserve(cell.bar(during, {ratio.y(value), ratio.bottom}));
                }
            }
            const double y = ratio.bottom - theme().px(7);
            cell.list.label(Caption::tr("cache hit ratio"), {{{cell.rect.left() + 4, y}}},
                            theme().muted);
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const History& history = cell.history();
        const TimeRange fine = bucketAt(at, cell.bucketOf(1));
        std::vector<LegendEntry> values{
            {Glyph::Square, rateColour(), Caption::rate(queryRateIn(history, fine))},
            {Glyph::Square, inFlightColour(),
             Caption::tr("%1 in flight")
                 .arg(Caption::count(history.peak(Gauge::DbInFlight, fine)))}};
        if (const double ratio = hitRatioIn(history, bucketAt(at, context().bucket));
            !std::isnan(ratio)) {
            values.push_back({Glyph::Line, theme().hit, Caption::percent(ratio)});
        }
        return values;
    }

private:
    struct Samples {
        Series ratio;
        Series rate;
        Series inFlight;
    };

    [[nodiscard]] QColor rateColour() const { return theme().database; }
    [[nodiscard]] QColor inFlightColour() const {
        return blend(theme().database, theme().text, 0.5);
    }

    /// The title takes a top corner that the data leaves free, if there is one.
    void drawTitled(Cell& cell, const Series& series, const Band& band, const QColor& colour,
                    const QString& title) const {
        for (const QRectF& box : cell.area(series, band, colour)) {
            cell.list.reserve(box);
        }
        if (band.height() >= theme().px(15)) {
            const double y = band.top + theme().px(8);
            cell.list.label(
                title, {{{cell.rect.left() + 4, y}}, {{cell.rect.right() - 4, y}, Anchor::Right}},
                theme().muted);
        }
    }

    [[nodiscard]] std::array<Band, 3> bandsOf(const QRectF& rect) const {
        const double gap = std::clamp(std::round(rect.height() / 16), 3.0, 8.0);
        const double first = std::round(rect.top() + (m_cached ? rect.height() * 0.2 : 0));
        const double second = std::round(rect.bottom() - (rect.height() * 0.24));
        return {Band{rect.top() + 2, first - gap, 1},
                Band{first, second - gap, axisTop(std::max(m_peakRate, 10.0))},
                Band{second, rect.bottom(), axisTop(std::max(m_peakInFlight, 2.0))}};
    }

    bool m_cached;
    std::vector<Samples> m_samples;
    double m_peakRate = 0;
    double m_peakInFlight = 0;
};

} // namespace

std::unique_ptr<Track> makeDatabaseTrack(const TrackContext& context) {
    if (!context.any([](const VariantColumn& column) { return column.observes(Metric::DbPeak); })) {
        return makeFillsTrack(context);
    }
    return std::make_unique<DatabaseTrack>(context);
}

} // namespace cachestorm
