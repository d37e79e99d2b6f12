#pragma once

#include "ui/stage/frame.h"

#include <map>

namespace cachestorm {

/// One theme's type at several sizes. It outlives the frames that are built with it.
class Typesetters {
public:
    explicit Typesetters(const Theme& theme) : m_theme(theme) {}

    [[nodiscard]] const Theme& theme() const { return m_theme; }
    Typesetter& zoomed(double zoom);

private:
    Theme m_theme;
    std::map<double, Typesetter> m_typesetters;
};

struct TextStyle {
    QColor colour;
    Type type = Type::Body;
    double zoom = 1;
    Anchor::Side side = Anchor::Left;
};

enum class ButtonLook : std::uint8_t { Bright, Plain, Disabled, Link, Quiet };

/// Adds text, panels and controls to a frame.
class FrameBuilder {
public:
    FrameBuilder(Typesetters& type, QSizeF room);

    [[nodiscard]] const Theme& theme() const { return m_type.theme(); }
    [[nodiscard]] double px(double length) const { return theme().px(length); }
    [[nodiscard]] QSizeF room() const { return m_frame.size; }
    /// As on a phone, where things stand one under another.
    [[nodiscard]] bool narrow() const { return room().width() < px(640); }
    [[nodiscard]] Typesetter& typesetter(double zoom = 1) const { return m_type.zoomed(zoom); }

    /// Under everything else, so a panel may be added after what stands on it.
    DrawList& ground() { return m_frame.layers.at(1); }
    /// A new list, over everything so far.
    DrawList& layer(const QRectF& bounds, double zoom = 1);
    void add(const DrawList& list) { m_frame.layers.push_back(list); }
    void panel(const QRectF& box, bool chosen = false);

    [[nodiscard]] double widthOf(const QString& text, const TextStyle& style) const;
    /// One line, elided to `room`. `at` is as for an Anchor.
    QRectF line(const QString& text, QPointF at, const TextStyle& style, double room = 1e6);
    [[nodiscard]] double heightOf(const QString& text, double width, const TextStyle& style) const;
    /// Wraps the text at the top of `column`, and moves that top below it.
    void paragraph(const QString& text, QRectF& column, const TextStyle& style);
    /// A small title and a paragraph, with space above; nothing if the text is empty.
    void section(const QString& title, const QString& text, QRectF& column, double zoom);

    QRectF button(StageControl control, Anchor anchor, ButtonLook look, double room = 1e6);
    /// For a control that the caller draws.
    void control(StageControl control) { m_frame.controls.push_back(std::move(control)); }

    /// The frame reaches at least down to `bottom`.
    Frame finish(double bottom);

private:
    [[nodiscard]] double leadingOf(const TextStyle& style) const;

    Typesetters& m_type;
    Frame m_frame;
};

/// Takes `height` and then `gap` off the top of `area`, and returns the first.
QRectF takeTop(QRectF& area, double height, double gap = 0);
QRectF takeLeft(QRectF& area, double width, double gap = 0);
/// One of `count` equal columns.
QRectF columnOf(const QRectF& area, std::size_t index, std::size_t count, double gap);

} // namespace cachestorm
