#include "ui/timeline/tracks/tracks.h"

#include <cmath>

namespace cachestorm {
namespace {

/// The axis counts powers of ten from 10 microseconds, below any round trip.
constexpr double quickestLatency = 1e-5;

double decadesOf(Duration latency) {
    return std::log10(std::max(toSeconds(latency) / quickestLatency, 1.0));
}

class LatencyTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        return {.title = Caption::tr("Latency"),
                .help = Caption::tr("From a request's planned arrival to its answer, drawn when it "
                                    "is answered, on a logarithmic scale. A gap means no answers."),
                .legend = {{Glyph::Line, theme().text, Caption::tr("p99")},
                           {Glyph::Line, medianColour(), Caption::tr("p50")},
                           {Glyph::Square, spreadColour(), Caption::tr("slowest")}}};
    }

    void measure(const Cell& cell) override {
        Samples& samples = m_samples.emplace_back();
        samples.slowest = cell.sample(bucketFor(cell), [&](TimeRange during) {
            const Distribution latency = cell.analysis().latency(during);
            const bool answered = latency.count() > 0;
            const auto valueOf = [answered](Duration value) {
                return answered ? decadesOf(value) : std::nan("");
            };
            samples.p50.points.push_back({during, valueOf(latency.quantile(0.5))});
            samples.p99.points.push_back({during, valueOf(latency.quantile(0.99))});
            return valueOf(latency.max());
        });
        m_peak = std::max(m_peak, samples.slowest.peak);
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        const Band band = bandOf(rect);
        const int decades = static_cast<int>(band.most);
        const double pitch = band.height() / band.most;
        const int stride = std::max(1, static_cast<int>(std::ceil(theme().px(15) / pitch)));
        std::vector<AxisLabel> labels;
        for (int decade = decades; decade > 0; decade -= stride) {
            labels.push_back({band.y(decade), Caption::duration(fromSeconds(
                                                  quickestLatency * std::pow(10, decade)))});
        }
        return labels;
    }

    void draw(Cell& cell) const override {
        const Band band = bandOf(cell.rect);
        const Samples& samples = m_samples[cell.index];
        std::vector<QRectF> spread;
        for (std::size_t i = 0; i < samples.slowest.points.size(); ++i) {
            const auto& [during, slowest] = samples.slowest.points[i];
            if (!std::isnan(slowest)) {
                spread.push_back(
                    cell.bar(during, {band.y(slowest), band.y(samples.p50.points[i].value)}, 1));
            }
        }
        cell.list.boxes(std::move(spread), spreadColour());
        cell.line(samples.p50, band, medianColour(), 1);
        cell.line(samples.p99, band, theme().text, 1.5);
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const Distribution latency = cell.analysis().latency(bucketAt(at, bucketFor(cell)));
        if (latency.count() == 0) {
            return {};
        }
        return {{Glyph::Line, theme().text,
                 Caption::tr("p99 %1").arg(Caption::duration(latency.quantile(0.99)))},
                {Glyph::Line, medianColour(),
                 Caption::tr("p50 %1").arg(Caption::duration(latency.quantile(0.5)))}};
    }

private:
    struct Samples {
        Series p50;
        Series p99;
        Series slowest;
    };

    [[nodiscard]] QColor medianColour() const { return blend(theme().muted, theme().plot, 0.15); }
    [[nodiscard]] QColor spreadColour() const { return blend(theme().plot, theme().muted, 0.25); }

    [[nodiscard]] Duration bucketFor(const Cell& cell) const {
        return std::max({context().bucket, cell.bucketOf(4), windowLength});
    }

    /// Up to 100 ms at least, so that a calm run's jitter does not look like trouble.
    [[nodiscard]] Band bandOf(const QRectF& rect) const {
        return {rect.top() + 2, rect.bottom(), std::max(4.0, std::ceil(m_peak))};
    }

    std::vector<Samples> m_samples;
    double m_peak = 0;
};

} // namespace

std::unique_ptr<Track> makeLatencyTrack(const TrackContext& context) {
    return std::make_unique<LatencyTrack>(context);
}

} // namespace cachestorm
