#include "ui/drawing/draw_list.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

void fillBoxes(QPainter& painter, const std::vector<QRectF>& boxes, const QColor& colour) {
    if (paintsPixels(painter)) {
        for (const QRectF& box : boxes) {
            painter.fillRect(box, colour);
        }
        return;
    }
    // As one path, or viewers show a seam between neighbours.
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const QRectF& box : boxes) {
        path.addRect(box);
    }
    painter.fillPath(path, colour);
}

} // namespace

DrawList::DrawList(Typesetter& typesetter, const QRectF& bounds)
    : m_typesetter(&typesetter), m_bounds(bounds) {}

void DrawList::box(const QRectF& box, const QColor& colour, double radius) {
    if (radius > 0 && std::min(box.width(), box.height()) >= 2 * radius) {
        m_shapes.push_back({Rounded{box, radius}, colour});
        return;
    }
    auto* last =
        m_shapes.empty() ? nullptr : std::get_if<std::vector<QRectF>>(&m_shapes.back().form);
    if (last != nullptr && m_shapes.back().colour == colour) {
        last->push_back(box);
    } else {
        boxes({box}, colour);
    }
}

void DrawList::boxes(std::vector<QRectF> boxes, const QColor& colour) {
    if (!boxes.empty()) {
        m_shapes.push_back({std::move(boxes), colour});
    }
}

void DrawList::outline(const QRectF& box, const QColor& colour, double radius, double width) {
    const QRectF edge = box.toRect();
    if (radius > 0) {
        const double half = width / 2;
        m_shapes.push_back(
            {Rounded{edge.adjusted(half, half, -half, -half), radius}, colour, width});
        return;
    }
    boxes({{edge.left(), edge.top(), edge.width(), width},
           {edge.left(), edge.bottom() - width, edge.width(), width},
           {edge.left(), edge.top(), width, edge.height()},
           {edge.right() - width, edge.top(), width, edge.height()}},
          colour);
}

void DrawList::hatch(const QRectF& box, const QColor& colour, double origin) {
    if (box.width() < 6 || box.height() < 5) {
        this->box(box, colour);
        return;
    }
    this->box(box, blend(theme().plot, colour, 0.12));
    const QRectF inner = box.adjusted(1, 1, -1, -1);
    const double pitch = theme().px(7);
    const double first = inner.left() - inner.height();
    std::vector<QLineF> stripes;
    for (double foot = origin + (std::ceil((first - origin) / pitch) * pitch); foot < inner.right();
         foot += pitch) {
        const double from = std::max(foot, inner.left());
        const double to = std::min(foot + inner.height(), inner.right());
        stripes.emplace_back(from, inner.bottom() - (from - foot), to,
                             inner.bottom() - (to - foot));
    }
    lines(std::move(stripes), colour, 1.6 * theme().scale);
    outline(box, colour);
}

void DrawList::lines(std::vector<QLineF> lines, const QColor& colour, double width) {
    if (!lines.empty()) {
        m_shapes.push_back({std::move(lines), colour, width});
    }
}

void DrawList::dashes(double x, double top, double bottom, const QColor& colour) {
    for (int y = qRound(top); y < bottom; y += 7) {
        box({std::floor(x), static_cast<double>(y), 1, std::min(4.0, bottom - y)}, colour);
    }
}

void DrawList::polygon(QPolygonF points, const QColor& colour, bool smooth) {
    m_shapes.push_back({Polygon{std::move(points), smooth}, colour});
}

QRectF DrawList::glyph(Glyph glyph, QPointF centre, const QColor& colour, double size) {
    const double r = size / 2;
    const QRectF around(centre.x() - r, centre.y() - r, size, size);
    const auto at = [&](double x, double y) { return centre + QPointF(x * r, y * r); };
    switch (glyph) {
    case Glyph::Square:
        box(around, colour, 1.5);
        break;
    case Glyph::Hatched:
        lines({{at(-0.9, 0.9), at(0.9, -0.9)}}, colour, 1.5);
        [[fallthrough]];
    case Glyph::Hollow:
        outline(around, colour);
        break;
    case Glyph::Line:
        box({around.left(), centre.y() - 1, size, 2}, colour);
        break;
    case Glyph::Dot:
        m_shapes.push_back({Rounded{around, r}, colour});
        break;
    case Glyph::Diamond:
        polygon({at(0, -1.1), at(1.1, 0), at(0, 1.1), at(-1.1, 0)}, colour);
        break;
    case Glyph::Triangle:
        polygon({at(0, -1), at(1.05, 0.9), at(-1.05, 0.9)}, colour);
        break;
    case Glyph::Wedge:
        polygon({at(0, 1), at(1.05, -0.9), at(-1.05, -0.9)}, colour);
        break;
    case Glyph::Cross:
        lines({{at(-0.85, -0.85), at(0.85, 0.85)}, {at(-0.85, 0.85), at(0.85, -0.85)}}, colour,
              size / 4.5);
        break;
    case Glyph::Tick:
        lines({{at(-1, 0), at(-0.2, 0.8)}, {at(-0.4, 0.8), at(1, -0.8)}}, colour, size / 5);
        break;
    }
    return around;
}

QRectF DrawList::boxOf(const QString& text, Anchor anchor, Type type) const {
    const double width = m_typesetter->width(text, type);
    const double height = m_typesetter->height(type);
    return {anchor.at.x() - (width * static_cast<int>(anchor.side) / 2),
            anchor.at.y() - (height / 2), width, height};
}

QRectF DrawList::text(const QString& text, Anchor anchor, const QColor& colour, Type type) {
    const QRectF box = boxOf(text, anchor, type);
    if (!text.isEmpty()) {
        m_texts.push_back({text, box, colour, type});
    }
    return box;
}

double DrawList::paragraph(const QString& text, const QRectF& area, const QColor& colour,
                           Type type) {
    const double leading = m_typesetter->leading(text, type);
    double top = area.top();
    for (const QString& line : m_typesetter->wrapped(text, type, area.width())) {
        if (top + m_typesetter->height(type) <= area.bottom()) {
            this->text(line, {{area.left(), top + (leading / 2)}}, colour, type);
            top += leading;
        }
    }
    return top;
}

std::optional<QRectF> DrawList::label(const QString& text, std::initializer_list<Anchor> places,
                                      const QColor& colour, Type type) {
    for (const Anchor& place : places) {
        const QRectF box = boxOf(text, place, type);
        const QRectF spaced = box.adjusted(-6, 0, 6, 0);
        const QRectF ink = box.adjusted(-2, 1, 2, -1);
        if (m_bounds.contains(box) &&
            std::ranges::none_of(m_texts,
                                 [&](const Text& t) { return t.box.intersects(spaced); }) &&
            std::ranges::none_of(m_reserved, [&](const QRectF& r) { return r.intersects(ink); })) {
            return this->text(text, place, colour, type);
        }
    }
    return std::nullopt;
}

std::optional<QRectF> DrawList::labelBeside(const QString& text, const QRectF& box,
                                            const QColor& colour) {
    const double y = box.center().y();
    return label(text, {{{box.right() + 6, y}}, {{box.left() - 6, y}, Anchor::Right}}, colour);
}

void DrawList::paint(QPainter& painter, const Shape& shape) {
    if (const auto* boxes = std::get_if<std::vector<QRectF>>(&shape.form)) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        fillBoxes(painter, *boxes, shape.colour);
        return;
    }
    const bool filled = shape.penWidth == 0;
    const auto* polygon = std::get_if<Polygon>(&shape.form);
    painter.setRenderHint(QPainter::Antialiasing, polygon == nullptr || polygon->smooth);
    painter.setPen(filled ? QPen(Qt::NoPen)
                          : QPen(shape.colour, shape.penWidth, Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(filled ? QBrush(shape.colour) : QBrush());
    if (polygon != nullptr) {
        painter.drawPolygon(polygon->points);
    } else if (const auto* rounded = std::get_if<Rounded>(&shape.form)) {
        painter.drawRoundedRect(rounded->box, rounded->radius, rounded->radius);
    } else {
        // Separate lines are many times faster than a wide polyline, which Qt fills as a polygon.
        const auto& lines = std::get<std::vector<QLineF>>(shape.form);
        painter.drawLines(lines.data(), static_cast<int>(lines.size()));
    }
}

void DrawList::paint(QPainter& painter) const {
    for (const Shape& shape : m_shapes) {
        paint(painter, shape);
    }
    for (const Text& text : m_texts) {
        painter.setPen(text.colour);
        m_typesetter->draw(painter, text.text, text.type, text.box);
    }
}

std::size_t DrawList::size() const {
    std::size_t total = m_texts.size();
    for (const Shape& shape : m_shapes) {
        if (const auto* boxes = std::get_if<std::vector<QRectF>>(&shape.form)) {
            total += boxes->size();
        } else if (const auto* lines = std::get_if<std::vector<QLineF>>(&shape.form)) {
            total += lines->size();
        } else {
            const auto* polygon = std::get_if<Polygon>(&shape.form);
            total += polygon != nullptr ? polygon->points.size() : 1;
        }
    }
    return total;
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace cachestorm
