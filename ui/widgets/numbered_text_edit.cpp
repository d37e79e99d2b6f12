#include "ui/widgets/numbered_text_edit.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QTextBlock>

namespace cachestorm {

NumberedTextEdit::NumberedTextEdit() : m_numbers(new QWidget(this)) {
    m_numbers->setObjectName("lineNumbers");
    m_numbers->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &NumberedTextEdit::fitNumbers);
    connect(this, &QPlainTextEdit::updateRequest, m_numbers, [this] { m_numbers->update(); });
}

void NumberedTextEdit::fitNumbers() {
    const int width =
        fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 16;
    setViewportMargins(width, 0, 0, 0);
    m_numbers->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void NumberedTextEdit::paintNumbers() {
    const Theme& theme = Theme::current();
    QPainter painter(m_numbers);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_numbers->height()) {
            break;
        }
        painter.setPen(block == textCursor().block() ? theme.text : theme.muted);
        painter.drawText(QRectF(0, line.top(), m_numbers->width() - 8, line.height()),
                         Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

bool NumberedTextEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_numbers && event->type() == QEvent::Paint) {
        paintNumbers();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void NumberedTextEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitNumbers();
}

} // namespace cachestorm
