#include "ui/timeline/legend.h"

namespace cachestorm {
namespace {

constexpr double legendGlyphRoom = 12;
constexpr double legendLine = 14;
constexpr double legendTop = 27;

double entryWidth(Typesetter& type, const LegendEntry& entry) {
    return type.theme().px(legendGlyphRoom) + type.width(entry.text, Type::Small);
}

void drawEntry(DrawList& list, const LegendEntry& entry, QPointF at, const QColor& ink) {
    const Theme& theme = list.theme();
    list.glyph(entry.glyph, {std::round(at.x()) + theme.px(4), std::round(at.y())}, entry.colour,
               2 * theme.px(entry.glyph == Glyph::Dot ? 3 : 4));
    list.text(entry.text, {{at.x() + theme.px(legendGlyphRoom), at.y()}}, ink);
}

/// Each entry's x and line, when they flow like words.
std::vector<QPointF> flowLegend(Typesetter& type, const TrackHeading& heading, double width) {
    std::vector<QPointF> places;
    QPointF pen;
    for (const LegendEntry& entry : heading.legend) {
        const double wanted = entryWidth(type, entry);
        if (pen.x() > 0 && pen.x() + wanted > width) {
            pen = {0, pen.y() + 1};
        }
        places.push_back(pen);
        pen.rx() += wanted + type.theme().px(8);
    }
    return places;
}

} // namespace

double headingHeight(Typesetter& typesetter, const TrackHeading& heading, double width) {
    const auto places = flowLegend(typesetter, heading, width);
    const double lines = places.empty() ? 0 : places.back().y();
    return typesetter.theme().px(legendTop + (lines * legendLine) + 8);
}

void drawHeading(DrawList& list, const TrackHeading& heading, const QRectF& rect) {
    const Theme& theme = list.theme();
    Typesetter& type = list.typesetter();
    const double y = rect.top() + std::min<double>(theme.px(12), rect.height() / 2);
    const QRectF title = list.text(type.elided(heading.title, Type::Bold, rect.width()),
                                   {{rect.left(), y}}, theme.text, Type::Bold);
    if (const double left = title.right() + theme.px(6); !heading.note.isEmpty()) {
        list.text(type.elided(heading.note, Type::Small, rect.right() - left), {{left, y + 1}},
                  theme.muted);
    }
    const bool roomy = rect.height() >= theme.px(legendTop + (16.0 * heading.legend.size()));
    const auto places = flowLegend(type, heading, roomy ? 0 : rect.width());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double line = rect.top() + theme.px(roomy ? legendTop + 3 + (places[i].y() * 16)
                                                        : legendTop + (places[i].y() * legendLine));
        if (line + theme.px(5) <= rect.bottom()) {
            LegendEntry entry = heading.legend[i];
            entry.text =
                type.elided(entry.text, Type::Small, rect.width() - theme.px(legendGlyphRoom));
            drawEntry(list, entry, {rect.left() + places[i].x(), line}, theme.muted);
        }
    }
}

void drawReadout(DrawList& list, const std::vector<LegendEntry>& values, const QRectF& cell,
                 double x) {
    const Theme& theme = list.theme();
    const double gap = theme.px(7);
    double width = gap;
    std::size_t count = 0;
    for (; count < values.size(); ++count) {
        const double wanted = entryWidth(list.typesetter(), values[count]) + gap;
        if (width + wanted > cell.width()) {
            break;
        }
        width += wanted;
    }
    if (count == 0) {
        return;
    }
    const double left =
        x + 6 + width <= cell.right() ? x + 6 : std::max(x - 6 - width, cell.left());
    const QRectF patch = QRectF(left, cell.top() - 2, width, theme.px(18)).toRect();
    list.box(patch, withAlpha(theme.panel, 0.94), 4);
    list.outline(patch, theme.border, 4);
    QPointF pen(patch.left() + gap, patch.center().y());
    for (const LegendEntry& value : std::span(values).first(count)) {
        drawEntry(list, value, pen, theme.text);
        pen.rx() += entryWidth(list.typesetter(), value) + gap;
    }
}

void drawCaptionRow(DrawList& list, const TrackHeading& heading, const QString& caption,
                    const QRectF& row) {
    const Theme& theme = list.theme();
    Typesetter& type = list.typesetter();
    list.box(row.toRect(), theme.plot);
    list.box({row.left(), row.top(), row.width(), 1}, theme.border);
    const double y = row.center().y() + theme.px(2);
    const double gap = theme.px(10);
    double left = list.text(heading.title, {{row.left(), y}}, theme.text, Type::Bold).right() + gap;
    double legend = 0;
    for (const LegendEntry& entry : heading.legend) {
        legend += entryWidth(type, entry) + gap;
    }
    // Colours cannot be read without their legend, so the caption gives way first.
    if (type.width(caption, Type::Body) + gap + legend <= row.right() - left) {
        list.text(caption, {{left, y}}, theme.muted, Type::Body);
    }
    left = std::max(left, row.right() - legend + gap);
    for (const LegendEntry& entry : heading.legend) {
        if (left + entryWidth(type, entry) <= row.right() + 1) {
            drawEntry(list, entry, {left, y}, theme.muted);
        }
        left += entryWidth(type, entry) + gap;
    }
}

} // namespace cachestorm
