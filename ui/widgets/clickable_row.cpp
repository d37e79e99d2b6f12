#include "ui/widgets/clickable_row.h"

#include <QHBoxLayout>
#include <QMouseEvent>

namespace cachestorm {

ClickableRow::ClickableRow(QAbstractButton* button, const QString& text)
    : m_button(button), m_label(plainLabel(text)) {
    button->setAccessibleName(text);
    m_label->setMinimumWidth(1);
    setCursor(Qt::PointingHandCursor);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(8);
    layout->addWidget(button);
    layout->addWidget(m_label, 1);
}

void ClickableRow::mousePressEvent(QMouseEvent* event) {
    event->setAccepted(event->button() == Qt::LeftButton);
}

void ClickableRow::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && rect().contains(event->pos())) {
        m_button->click();
    }
}

} // namespace cachestorm
