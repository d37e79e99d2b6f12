#include "ui/flow/flow_card.h"

#include <algorithm>
#include <utility>

namespace cachestorm {

FlowCard::FlowCard(DrawList& list, const QRectF& rect, const QString& title, const QColor& edge)
    : m_list(list) {
    const Theme& theme = list.theme();
    list.box(rect.toRect(), theme.panel, theme.px(6));
    list.outline(rect, edge, theme.px(6), edge == theme.border ? 1 : 2);
    const double pad = theme.px(list.bounds().height() > theme.px(170) ? 7 : 3);
    m_rest = rect.adjusted(theme.px(8), pad, -theme.px(8), -pad);
    m_title = {m_rest.topLeft(), QSizeF(m_rest.width(), theme.px(16) + (pad / 2))};
    m_rest.setTop(m_title.bottom());
    const QRectF box =
        list.text(list.typesetter().elided(title, Type::Bold, m_title.width()),
                  {{m_title.left(), m_title.top() + theme.px(9)}}, theme.text, Type::Bold);
    m_title = {box.right() + theme.px(6), box.top(), m_title.right() - box.right() - theme.px(6),
               box.height()};
}

void FlowCard::aside(const QString& text, const QColor& colour) {
    if (m_list.typesetter().width(text, Type::Small) <= m_title.width()) {
        m_list.text(text, {{m_title.right(), m_title.center().y()}, Anchor::Right}, colour);
    }
}

std::optional<QRectF> FlowCard::takeLine() {
    const Theme& theme = m_list.theme();
    const QRectF row(
        m_rest.topLeft(),
        QSizeF(m_rest.width(), theme.px(m_list.bounds().height() > theme.px(190) ? 17 : 14)));
    if (row.bottom() > m_rest.bottom() + 1) {
        return std::nullopt;
    }
    m_rest.setTop(row.bottom());
    return row;
}

void FlowCard::line(Glyph glyph, const QColor& colour, const QStringList& wordings) {
    const auto row = takeLine();
    if (!row) {
        return;
    }
    const Theme& theme = m_list.theme();
    Typesetter& type = m_list.typesetter();
    const double room = row->width() - theme.px(13);
    const auto fitting = std::ranges::find_if(
        wordings, [&](const QString& text) { return type.width(text, Type::Small) <= room; });
    const double y = std::round(row->center().y());
    m_list.glyph(glyph, {std::round(row->left()) + theme.px(4), y}, colour, 2 * theme.px(4));
    m_list.text(fitting != wordings.end() ? *fitting
                                          : type.elided(wordings.back(), Type::Small, room),
                {{row->right() - room, y}}, theme.text);
}

void FlowCard::squares(std::uint64_t count, std::uint64_t most, const QColor& colour) {
    const QRect room = m_rest.adjusted(0, 3, 0, 0).toRect();
    if (count == 0 || room.height() < 6 || room.width() < 3) {
        return;
    }
    const auto places = [&](int pitch) {
        return static_cast<std::uint64_t>(room.width() / pitch) * (room.height() / pitch);
    };
    int pitch = m_list.theme().px(12);
    while (pitch > 3 && places(pitch) < std::max(count, most)) {
        --pitch;
    }
    const int across = room.width() / pitch;
    const double side = pitch - (pitch > 6 ? 2 : 1);
    for (int i = 0; std::cmp_less(i, std::min(count, places(pitch))); ++i) {
        const QPoint corner = room.topLeft() + (QPoint(i % across, i / across) * pitch);
        m_list.box({corner, QSizeF(side, side)}, colour);
    }
}

} // namespace cachestorm
