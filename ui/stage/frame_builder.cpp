#include "ui/stage/frame_builder.h"

#include "ui/text/language.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {

Typesetter& Typesetters::zoomed(double zoom) {
    Theme theme = m_theme;
    theme.scale *= zoom;
    return m_typesetters.try_emplace(zoom, theme).first->second;
}

FrameBuilder::FrameBuilder(Typesetters& type, QSizeF room) : m_type(type), m_frame{.size = room} {
    // The background, which is filled once the height is known, and the ground.
    layer({{}, room});
    layer({{}, room});
}

DrawList& FrameBuilder::layer(const QRectF& bounds, double zoom) {
    return m_frame.layers.emplace_back(typesetter(zoom), bounds);
}

void FrameBuilder::panel(const QRectF& box, bool chosen) {
    ground().box(box.toRect(), theme().panel, px(8));
    if (chosen) {
        ground().outline(box, theme().accent, px(8), px(2));
    }
}

double FrameBuilder::widthOf(const QString& text, const TextStyle& style) const {
    return typesetter(style.zoom).width(text, style.type);
}

QRectF FrameBuilder::line(const QString& text, QPointF at, const TextStyle& style, double room) {
    return layer({}, style.zoom)
        .text(typesetter(style.zoom).elided(text, style.type, room), {at, style.side}, style.colour,
              style.type);
}

double FrameBuilder::leadingOf(const TextStyle& style) const {
    const bool isTitle = style.type == Type::Heading || style.type == Type::Figure;
    const double share =
        (isTitle ? 1.25 : 1.4) + (currentLanguage() == Language::Chinese ? 0.18 : 0);
    return std::round(typesetter(style.zoom).height(style.type) * share);
}

double FrameBuilder::heightOf(const QString& text, double width, const TextStyle& style) const {
    return leadingOf(style) *
           static_cast<double>(typesetter(style.zoom).wrapped(text, style.type, width).size());
}

void FrameBuilder::paragraph(const QString& text, QRectF& column, const TextStyle& style) {
    if (text.isEmpty()) {
        return;
    }
    DrawList& list = layer(column, style.zoom);
    const double x = column.left() + (column.width() * static_cast<int>(style.side) / 2);
    for (const QString& row : list.typesetter().wrapped(text, style.type, column.width())) {
        const double y = takeTop(column, leadingOf(style)).center().y();
        list.text(row, {{x, y}, style.side}, style.colour, style.type);
    }
}

void FrameBuilder::section(const QString& title, const QString& text, QRectF& column, double zoom) {
    if (!text.isEmpty()) {
        takeTop(column, px(10));
        paragraph(title, column, {theme().muted, Type::Bold});
        paragraph(text, column, {theme().text, Type::Body, zoom});
    }
}

QRectF FrameBuilder::button(StageControl control, Anchor anchor, ButtonLook look, double room) {
    const bool boxed = look != ButtonLook::Link && look != ButtonLook::Quiet;
    TextStyle style{theme().text, boxed ? Type::Bold : Type::Body, boxed ? 1.1 : 1, Anchor::Centre};
    const double padding = px(boxed ? 18 : 8);
    const double width = std::min(room, widthOf(control.label, style) + (2 * padding) + 1);
    const double height = px(boxed ? 38 : 32);
    const QRectF box = QRectF(anchor.at.x() - (width * static_cast<int>(anchor.side) / 2),
                              anchor.at.y() - (height / 2), width, height);
    switch (look) {
    case ButtonLook::Bright:
        layer(box).box(box.toRect(), theme().accent, px(7));
        style.colour = theme().onAccent;
        break;
    case ButtonLook::Plain:
        layer(box).box(box.toRect(), theme().raised, px(7));
        break;
    case ButtonLook::Disabled:
        layer(box).outline(box, theme().border, px(7));
        [[fallthrough]];
    case ButtonLook::Quiet:
        style.colour = theme().muted;
        break;
    case ButtonLook::Link:
        style.colour = theme().accent;
        break;
    }
    line(control.label, box.center(), style, width - (2 * padding));
    if (look != ButtonLook::Disabled) {
        control.box = box;
        control.bright = look == ButtonLook::Bright;
        m_frame.controls.push_back(std::move(control));
    }
    return box;
}

Frame FrameBuilder::finish(double bottom) {
    m_frame.size.setHeight(std::max(std::floor(bottom), room().height()));
    m_frame.layers.front().box({{}, m_frame.size}, theme().plot);
    return std::move(m_frame);
}

QRectF takeTop(QRectF& area, double height, double gap) {
    const QRectF taken(area.topLeft(), QSizeF(area.width(), height));
    area.setTop(taken.bottom() + gap);
    return taken;
}

QRectF takeLeft(QRectF& area, double width, double gap) {
    const QRectF taken(area.topLeft(), QSizeF(std::round(width), area.height()));
    area.setLeft(taken.right() + gap);
    return taken;
}

QRectF columnOf(const QRectF& area, std::size_t index, std::size_t count, double gap) {
    const double pitch = (area.width() + gap) / static_cast<double>(count);
    return {std::round(area.left() + (pitch * static_cast<double>(index))), area.top(),
            std::floor(pitch - gap), area.height()};
}

} // namespace cachestorm
