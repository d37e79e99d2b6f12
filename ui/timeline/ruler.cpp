#include "ui/timeline/ruler.h"

namespace cachestorm {

void drawRuler(DrawList& list, const TimeScale& scale, const QRectF& row, double tracksTop,
               double tracksBottom) {
    const Theme& theme = list.theme();
    Duration step = tickStep(scale.lengthOf(theme.px(52)));
    const double widest =
        list.typesetter().width(Caption::moment(scale.range.to, step), Type::Small);
    step = std::max(step, tickStep(scale.lengthOf((widest * 1.5) + theme.px(12))));
    for (Time at = bucketAt(scale.range.from + step - Duration(1), step).from; at <= scale.range.to;
         at += step) {
        const double x = std::min(std::round(scale.x(at)), row.right() - 1);
        list.box({x, tracksTop, 1, tracksBottom - tracksTop}, theme.grid);
        const QString text = Caption::moment(at, step);
        const double half = std::min(list.typesetter().width(text, Type::Small), row.width()) / 2;
        list.label(
            text,
            {{{std::clamp(x, row.left() + half - 3, row.right() - half + 3), row.center().y()},
              Anchor::Centre}},
            theme.muted);
    }
}

void drawTimeTag(DrawList& list, const DrawList& ruler, const TimeScale& scale, const QRectF& row,
                 Time at, const QColor& ground, const QColor& ink) {
    const QString text = Caption::moment(at, scale.lengthOf(1));
    const double half = std::min(list.typesetter().width(text, Type::Small) + 12, row.width()) / 2;
    const double x = std::clamp(scale.x(at), row.left() + half, row.right() - half);

    const QRectF tag(x - half, row.top(), 2 * half, row.height());
    for (const DrawList::Text& label : ruler.texts()) {
        if (row.contains(label.box.center()) && label.box.intersects(tag.adjusted(-4, 0, 4, 0))) {
            list.box(label.box.adjusted(-1, 0, 1, 1), list.theme().plot);
        }
    }
    list.box(tag, ground, 3);
    list.text(text, {tag.center(), Anchor::Centre}, ink);
}

} // namespace cachestorm
