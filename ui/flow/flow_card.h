#pragma once

#include "ui/drawing/draw_list.h"

namespace cachestorm {

/// A titled box that is filled from the top. Lines that do not fit are left out.
class FlowCard {
public:
    FlowCard(DrawList& list, const QRectF& rect, const QString& title, const QColor& edge);

    /// The first of the wordings that fits.
    void line(Glyph glyph, const QColor& colour, const QStringList& wordings);
    /// A square for each, as far as the rest of the card holds them.
    /// They have the size at which `most` would fit, so that areas can be compared.
    void squares(std::uint64_t count, std::uint64_t most, const QColor& colour);
    /// At the right of the title.
    void aside(const QString& text, const QColor& colour);
    /// What is still empty.
    [[nodiscard]] const QRectF& rest() const { return m_rest; }

private:
    std::optional<QRectF> takeLine();

    DrawList& m_list;
    QRectF m_title; ///< The part of its row that the title leaves.
    QRectF m_rest;
};

} // namespace cachestorm
