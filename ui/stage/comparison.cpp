#include "ui/stage/comparison.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <algorithm>
#include <array>

namespace cachestorm {
namespace {

QColor colourOfCost(const Theme& theme, std::optional<Metric> metric) {
    using enum Metric;
    constexpr std::array waits{Waited, P99Ms, MaxMs, WorstP99Ms, LockWaitP99Ms};
    constexpr std::array oldData{StaleReads, StaleWindowMs, ExpiredReads};
    const auto isIn = [metric](const auto& list) { return std::ranges::count(list, metric) > 0; };
    if (isIn(waits)) {
        return theme.warningText;
    }
    return isIn(oldData) ? theme.staleText : theme.violation;
}

/// Well above the best variant's, and not dwarfed by the worst one's.
bool isClearlyMore(Measure measure, const Figures& figures, std::size_t variants) {
    const double own = measure.in(figures);
    double least = own;
    double most = own;
    for (measure.variant = 0; measure.variant < variants; ++measure.variant) {
        least = std::min(least, measure.in(figures));
        most = std::max(most, measure.in(figures));
    }
    // One query is what a rebuild should take.
    const double fair =
        measure.metric == Metric::DbQueries || measure.metric == Metric::DbPeak ? 1 : 0;
    return own > 1.5 * std::max(least, fair) && own >= most / 8;
}

/// The largest of a few sizes at which the text fits.
double zoomToFit(const FrameBuilder& frame, const QString& text, double largest, double room) {
    double zoom = largest;
    while (zoom > 0.8 && frame.widthOf(text, {{}, Type::Figure, zoom}) > room) {
        zoom -= 0.25;
    }
    return zoom;
}

bool stacksItsText(const FrameBuilder& frame, double width) {
    return width < frame.px(236);
}

} // namespace

std::vector<ComparedFigure> compareVariants(const Theme& theme, const Run& run,
                                            const Comparison& comparison, const Figures& figures,
                                            const Figures& before) {
    const std::size_t count = run.variants().size();
    const std::vector<Measure>& measures = comparison.measures;
    std::vector<ComparedFigure> compared;
    for (std::size_t variant = 0; variant < count; ++variant) {
        const Measure measure{variant, measures.at(measures.size() == count ? variant : 0).metric};
        compared.push_back({.variant = Caption::name(run.variants()[variant].variant().name),
                            .value = measure.format(measure.in(figures)),
                            .label = toQString(measure.label()),
                            .colour = comparison.ofCosts && isClearlyMore(measure, figures, count)
                                          ? colourOfCost(theme, measure.metric)
                                          : theme.text,
                            .before = before.contains(measure.name())
                                          ? measure.format(measure.in(before))
                                          : QString()});
    }
    return compared;
}

double figureCardHeight(const FrameBuilder& frame, double width) {
    return frame.px(stacksItsText(frame, width) ? 80 : 58);
}

void drawFigureCard(FrameBuilder& frame, const QRectF& box, const ComparedFigure& figure,
                    bool chosen) {
    const Theme& theme = frame.theme();
    frame.panel(box, chosen);
    const bool stacked = box.height() >= figureCardHeight(frame, 0);
    const double padding = frame.px(stacked ? 8 : 14);
    QRectF rest = box.adjusted(padding, frame.px(6), -padding, -frame.px(6));
    const QString was = figure.before.isEmpty() ? QString() : figure.before + " → ";
    const TextStyle wasStyle{theme.muted, stacked ? Type::Body : Type::Heading};
    const double room = (rest.width() * (stacked ? 1 : 0.55)) - frame.widthOf(was, wasStyle);
    const double y = stacked ? takeTop(rest, frame.px(32)).center().y() : rest.center().y();
    const QRectF value = frame.line(
        figure.value, {frame.line(was, {rest.left(), y}, wasStyle).right(), y},
        {figure.colour, Type::Figure, zoomToFit(frame, figure.value, stacked ? 1.25 : 1.75, room)});
    if (!stacked) {
        // In steps, so that the words stand still while the figure counts up.
        const double step = frame.px(26);
        takeLeft(rest, std::ceil((value.right() - rest.left()) / step) * step, frame.px(10));
    }
    const double half = frame.px(stacked ? 8 : 10);
    frame.line(figure.variant, {rest.left(), rest.center().y() - half},
               {theme.text, Type::Bold, stacked ? 1 : 1.1}, rest.width());
    frame.line(figure.label, {rest.left(), rest.center().y() + half},
               {theme.muted, stacked ? Type::Small : Type::Body}, rest.width());
}

void drawLargeComparison(FrameBuilder& frame, QRectF& column,
                         const std::vector<ComparedFigure>& figures) {
    const Theme& theme = frame.theme();
    const QString against = figures.size() == 2 ? Caption::tr("against") : QString();
    const TextStyle between{theme.muted, Type::Body, 1.2, Anchor::Centre};
    const double gap = frame.widthOf(against, between) + frame.px(8);
    const QRectF inner = column.adjusted(frame.px(10), frame.px(8), -frame.px(10), 0);
    double zoom = 3;
    for (const ComparedFigure& figure : figures) {
        zoom =
            zoomToFit(frame, figure.value, zoom, columnOf(inner, 0, figures.size(), gap).width());
    }
    const double height = frame.px(26 * zoom);
    double bottom = 0;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const ComparedFigure& figure = figures[index];
        QRectF own = columnOf(inner, index, figures.size(), gap);
        frame.line(figure.value, takeTop(own, height).center(),
                   {figure.colour, Type::Figure, zoom, Anchor::Centre});
        frame.paragraph(figure.variant, own, {theme.text, Type::Bold, 1.1, Anchor::Centre});
        frame.paragraph(figure.label, own, {theme.muted, Type::Body, 1, Anchor::Centre});
        bottom = std::max(bottom, own.top());
    }
    frame.line(against, {inner.center().x(), inner.top() + (height / 2)}, between);
    frame.panel(takeTop(column, bottom + frame.px(10) - column.top(), frame.px(10)));
}

} // namespace cachestorm
