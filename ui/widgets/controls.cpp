#include "ui/widgets/controls.h"

#include <QApplication>
#include <QEvent>
#include <QPainter>
#include <QPushButton>

namespace cachestorm {

QLabel* plainLabel(const QString& text, Role role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    setRole(label, role);
    return label;
}

QPushButton* quietButton(const QString& text, Role role) {
    auto* button = new QPushButton(text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    setRole(button, role);
    return button;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

ElidedLabel::ElidedLabel(Role role) {
    setTextFormat(Qt::PlainText);
    setRole(this, role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const bool fits = sizeHint().width() <= width();
    painter.drawText(
        contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
        fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

bool dialogOrMenuIsOpen() {
    return QApplication::activeModalWidget() != nullptr ||
           QApplication::activePopupWidget() != nullptr;
}

} // namespace cachestorm
