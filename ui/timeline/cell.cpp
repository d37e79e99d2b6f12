#include "ui/timeline/cell.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {

bool VariantColumn::usesLock() const {
    return history().header().isFromOutside() ? !history().locks().empty() : settings().usesLock();
}

bool VariantColumn::hasLocalLock() const {
    return !history().header().isFromOutside() && !settings().lockTraits().inRedis();
}

bool VariantColumn::servesExpired() const {
    return observes(Metric::ExpiredReads) && settings().strategyTraits().servesExpired();
}

bool VariantColumn::has(EventKind action) const {
    return std::ranges::any_of(analysis->variant().events,
                               [&](const Event& event) { return event.kind == action; }) ||
           std::ranges::any_of(analysis->eventSpans(), [&](const EventSpan& fault) {
               return fault.firedEvent.event.kind == action;
           });
}

Band Band::row(std::size_t index, std::size_t count, double tallest) const {
    const double pitch = std::max(1.0, std::floor(std::min(tallest, height() / count)));
    const double gap = std::floor(pitch / 7) + (pitch > 2 ? 1 : 0);
    const double from = std::round(top) + (pitch * index);
    return {from, from + pitch - gap, most};
}

Cell::Cell(const VariantColumn& shown, std::size_t columnIndex, TimeRange view,
           const QRectF& rectangle, Typesetter& typesetter)
    : column(&shown), index(columnIndex), scale{view, rectangle.left(), rectangle.width()},
      visible{view.from, std::clamp(shown.history().end(), view.from, view.to)}, rect(rectangle),
      list(typesetter, rectangle.adjusted(0, -3, 0, 3)) {}

double Cell::x(Time at) const {
    return scale.x(std::clamp(at, visible.from, visible.to));
}

QRectF Cell::bar(TimeRange during, const Band& band, double narrowest) const {
    const double width = std::max(narrowest, std::round(x(during.to)) - std::round(x(during.from)));
    const double left = std::min(std::round(x(during.from)), std::round(x(visible.to)) - width);
    return {std::max(left, rect.left()), band.top, width, band.height()};
}

bool Cell::shows(TimeRange during) const {
    return visible.length() > Duration::zero() && during.from <= visible.to &&
           during.to >= visible.from;
}

Duration Cell::bucketOf(double pixels) const {
    return bucketStep(scale.lengthOf(pixels));
}

Series Cell::sample(Duration bucket, const std::function<double(TimeRange)>& valueOf) const {
    Series series;
    if (visible.length() == Duration::zero()) {
        return series;
    }
    for (Time from = bucketAt(visible.from, bucket).from; from < visible.to; from += bucket) {
        const TimeRange during{from, from + bucket};
        series.points.push_back({during, valueOf(during)});
        series.peak = std::fmax(series.peak, series.points.back().value);
    }
    return series;
}

std::vector<QRectF> Cell::area(const Series& series, const Band& band, const QColor& colour) {
    std::vector<QRectF> boxes;
    for (const auto& [during, value] : series.points) {
        if (!(value > 0)) {
            continue;
        }
        const double top = std::min(std::round(band.y(value)), band.bottom - 2);
        const QRectF box = bar(during, {top, band.bottom}, 1);
        if (!boxes.empty() && boxes.back().top() == top && boxes.back().right() >= box.left()) {
            boxes.back().setRight(box.right());
        } else {
            boxes.push_back(box);
        }
    }
    list.boxes(boxes, colour);
    return boxes;
}

void Cell::line(const Series& series, const Band& band, const QColor& colour, double width) {
    std::vector<QLineF> lines;
    const auto extend = [&lines](QPointF from, QPointF to) {
        if (from.y() == to.y() && !lines.empty() && lines.back().dy() == 0 &&
            lines.back().p2() == from) {
            lines.back().setP2(to);
        } else if (from != to) {
            lines.emplace_back(from, to);
        }
    };
    // Level across each bucket, with a short slope to its neighbour.
    const auto& points = series.points;
    QPointF pen;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (std::isnan(points[i].value)) {
            continue;
        }
        const double left = x(points[i].during.from);
        const double right = x(points[i].during.to);
        const double slope = std::min((right - left) / 2, 4.0);
        const double y = band.y(points[i].value);
        const bool joined = i > 0 && !std::isnan(points[i - 1].value);
        const bool goesOn = i + 1 < points.size() && !std::isnan(points[i + 1].value);
        const QPointF start(joined ? left + slope : left, y);
        if (joined) {
            extend(pen, start);
        }
        pen = {goesOn ? right - slope : right, y};
        if (joined || goesOn || right - left > 16) {
            extend(start, pen);
        } else {
            // A lone value is easily missed.
            list.box(bar(points[i].during, {y - width, y + width}, 4), colour);
        }
    }
    list.lines(std::move(lines), colour, width * theme().scale);
}

void Cell::rule(double y, const QColor& colour) {
    if (shows(visible)) {
        list.box(bar(visible, {std::round(y), std::round(y) + 1}, 1), colour);
    }
}

void Cell::note(const QString& text) {
    list.label(text, {{rect.center(), Anchor::Centre}}, theme().muted);
}

QRectF Cell::mark(Glyph glyph, Time at, double y, const QColor& colour, double size) {
    const QRectF box = list.glyph(glyph, {x(at), y}, colour, theme().px(size));
    list.reserve(box);
    return box;
}

TimeRange bucketAt(Time at, Duration bucket) {
    const Time from = at - (at % bucket);
    return {from, from + bucket};
}

double perSecond(std::uint64_t count, Duration length) {
    return static_cast<double>(count) / toSeconds(length);
}

} // namespace cachestorm
