#pragma once

#include "ui/drawing/typesetter.h"

#include <QPolygonF>

#include <variant>
#include <vector>

namespace cachestorm {

enum class Glyph : std::uint8_t {
    Square,
    Hatched,
    Hollow,
    Line,
    Dot,
    Diamond,
    Triangle,
    Wedge, ///< A triangle that points down.
    Cross,
    Tick,
};

/// Where a text goes: `at` is the middle of its left edge, of itself or of its right edge.
struct Anchor {
    enum Side : std::uint8_t { Left, Centre, Right };

    QPointF at;
    Side side = Left;
};

/// A picture reduced to shapes in pixels, for the screen and for files alike. Nothing relies on
/// clipping, which Qt's SVG lacks. Shapes are painted in the order added, and texts over them.
class DrawList {
public:
    struct Text {
        QString text;
        QRectF box;
        QColor colour;
        Type type{};
    };

    /// Labels stay within `bounds`. The typesetter outlives the list.
    DrawList(Typesetter& typesetter, const QRectF& bounds);

    [[nodiscard]] const Theme& theme() const { return m_typesetter->theme(); }
    [[nodiscard]] Typesetter& typesetter() const { return *m_typesetter; }
    [[nodiscard]] const QRectF& bounds() const { return m_bounds; }

    void box(const QRectF& box, const QColor& colour, double radius = 0);
    void boxes(std::vector<QRectF> boxes, const QColor& colour);
    void outline(const QRectF& box, const QColor& colour, double radius = 0, double width = 1);
    /// The stripes move with `origin`, an x that may lie outside the box.
    void hatch(const QRectF& box, const QColor& colour, double origin);
    void lines(std::vector<QLineF> lines, const QColor& colour, double width);
    /// One pixel wide, downwards.
    void dashes(double x, double top, double bottom, const QColor& colour);
    /// A smooth one costs more, and needs no line along its edge.
    void polygon(QPolygonF points, const QColor& colour, bool smooth = true);
    QRectF glyph(Glyph glyph, QPointF centre, const QColor& colour, double size);

    /// Drawn whatever is there. Returns its box.
    QRectF text(const QString& text, Anchor anchor, const QColor& colour, Type type = Type::Small);
    /// Wrapped, from the top of `area`; lines that do not fit are left out. Returns where it ends.
    double paragraph(const QString& text, const QRectF& area, const QColor& colour, Type type);
    /// Drawn at the first of the places that is free and within bounds, if any is.
    std::optional<QRectF> label(const QString& text, std::initializer_list<Anchor> places,
                                const QColor& colour, Type type = Type::Small);
    /// A label to the right of `box`, or else to its left.
    std::optional<QRectF> labelBeside(const QString& text, const QRectF& box, const QColor& colour);
    /// Keeps labels off it.
    void reserve(const QRectF& box) { m_reserved.push_back(box); }

    void paint(QPainter& painter) const;

    [[nodiscard]] const std::vector<Text>& texts() const { return m_texts; }
    /// The rectangles, lines, corners and texts in it: what painting it costs.
    [[nodiscard]] std::size_t size() const;

private:
    struct Rounded {
        QRectF box;
        double radius = 0;
    };
    struct Polygon {
        QPolygonF points;
        bool smooth = true;
    };
    struct Shape {
        std::variant<std::vector<QRectF>, std::vector<QLineF>, Rounded, Polygon> form;
        QColor colour;
        double penWidth = 0; ///< 0: filled.
    };

    [[nodiscard]] QRectF boxOf(const QString& text, Anchor anchor, Type type) const;
    static void paint(QPainter& painter, const Shape& shape);

    Typesetter* m_typesetter;
    QRectF m_bounds;
    std::vector<Shape> m_shapes;
    std::vector<Text> m_texts;
    std::vector<QRectF> m_reserved;
};

QColor withAlpha(QColor colour, double alpha);

} // namespace cachestorm
