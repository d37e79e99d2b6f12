#include "ui/panels/finding_delegate.h"

#include "ui/panels/findings_model.h"
#include "ui/theme/theme.h"

#include <QListView>
#include <QPainter>

namespace cachestorm {
namespace {

struct FindingLook {
    QString mark;
    QColor colour;
};

FindingLook lookOfFinding(FindingKind kind, const Theme& theme) {
    switch (kind) {
    case FindingKind::StaleWindow:
    case FindingKind::StaleOverwrite:
        return {"●", theme.staleText};
    case FindingKind::Disturbed:
    case FindingKind::NotTested:
        return {"○", theme.muted};
    case FindingKind::Stampede:
    case FindingKind::Avalanche:
    case FindingKind::Penetration:
    case FindingKind::Unanswered:
    case FindingKind::Overlap:
    case FindingKind::LockLost:
    case FindingKind::WrongDelete:
    case FindingKind::Deadlock:
    case FindingKind::ThreadsExhausted:
    case FindingKind::LostUpdate:
        break;
    }
    return {"▲", theme.violation};
}

struct FindingLayout {
    QRect mark;
    QRect heading;
    QRect origin;
    QRect explanation;
    QString explained;
};

FindingLayout layOutFinding(const FindingsModel::Entry& entry, QPoint corner, int width,
                            bool open) {
    const Theme& theme = Theme::current();
    const int indent = entry.finding.follows ? theme.px(18) : 0;
    const int left = corner.x() + indent + theme.px(28);
    const int textWidth = std::max(width - indent - theme.px(38), 1);
    const auto block = [&](int x, int y, const QFont& font, const QString& text) {
        return QFontMetrics(font).boundingRect(x, y, textWidth, 0, Qt::TextWordWrap, text);
    };
    FindingLayout layout;
    layout.heading = block(left, corner.y() + theme.px(6), theme.boldFont(), entry.heading);
    layout.mark = QRect(corner.x() + indent + theme.px(8), layout.heading.top(), theme.px(16),
                        QFontMetrics(theme.boldFont()).height());
    layout.origin = block(left, layout.heading.bottom() + 2, theme.font(), entry.origin);
    const int besideHeading = left + textWidth - layout.origin.width();
    if (besideHeading > layout.heading.right() + theme.px(12)) {
        layout.origin.moveTo(besideHeading, layout.heading.top());
    }
    const int below = std::max(layout.heading.bottom(), layout.origin.bottom());
    if (open) {
        // Lets a long line of Java wrap.
        layout.explained = QString(entry.explanation).replace("(", QStringLiteral("(\u200b"));
    } else if (layout.origin.top() == layout.heading.top()) {
        layout.explained =
            QFontMetrics(theme.font())
                .elidedText(entry.explanation.section('\n', 0, 0), Qt::ElideRight, textWidth - 2);
    }
    layout.explanation = layout.explained.isEmpty()
                             ? QRect(left, below, 1, 1)
                             : block(left, below + 3, theme.font(), layout.explained);
    return layout;
}

} // namespace

FindingDelegate::FindingDelegate(const FindingsModel& model, QListView* list)
    : QStyledItemDelegate(list), m_model(model), m_list(list) {}

void FindingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const FindingsModel::Entry& entry = m_model.entry(index);
    const FindingLook look = lookOfFinding(entry.finding.kind, theme);
    const FindingLayout layout =
        layOutFinding(entry, option.rect.topLeft(), m_list->viewport()->width(), isOpen(index));

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme.accent)
                                                                      : QPen(Qt::NoPen));
        painter->setBrush(blend(theme.panel, theme.raised, selected ? 1 : 0.5));
        painter->drawRoundedRect(QRectF(option.rect).adjusted(4.5, 1.5, -2.5, -1.5), 5, 5);
    }
    const auto write = [&](QRect where, const QFont& font, QColor colour, const QString& text) {
        painter->setFont(font);
        painter->setPen(colour);
        painter->drawText(where.adjusted(0, 0, 1, 0), Qt::TextWordWrap | Qt::TextDontClip, text);
    };
    write(layout.mark, theme.font(), look.colour, entry.finding.follows ? "↳" : look.mark);
    write(layout.heading, theme.boldFont(), look.colour, entry.heading);
    write(layout.origin, theme.font(), theme.muted, entry.origin);
    write(layout.explanation, theme.font(), isOpen(index) ? theme.text : theme.muted,
          layout.explained);
    painter->restore();
}

QSize FindingDelegate::sizeHint(const QStyleOptionViewItem& /*option*/,
                                const QModelIndex& index) const {
    const int width = m_list->viewport()->width();
    return {width,
            layOutFinding(m_model.entry(index), {}, width, isOpen(index)).explanation.bottom() +
                Theme::current().px(8)};
}

bool FindingDelegate::isOpen(const QModelIndex& index) const {
    return m_list->selectionModel()->isSelected(index);
}

} // namespace cachestorm
