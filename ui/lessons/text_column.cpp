#include "ui/lessons/text_column.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace cachestorm {

TextColumn::TextColumn(int margin) : m_rows(new QVBoxLayout(this)) {
    m_rows->setContentsMargins(margin, margin, margin, margin);
    m_rows->setSpacing(8);
}

QLabel* TextColumn::addText(const QString& text, Role role, const char* name) {
    QLabel* label = plainLabel(text, role);
    label->setObjectName(name);
    // A long path must not widen the column.
    label->setMinimumWidth(1);
    m_rows->addWidget(label);
    return label;
}

void TextColumn::addSection(const QString& title, const QString& text, const char* name) {
    if (!text.isEmpty()) {
        m_rows->addSpacing(8);
        addText(title, Role::Section);
        addText(text, Role::Plain, name);
    }
}

QPushButton* TextColumn::addButton(const QString& text, Role role, const char* name,
                                   std::function<void()> action, QHBoxLayout* row) {
    QPushButton* button = quietButton(withoutMnemonic(text), role);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, std::move(action));
    row = row != nullptr ? row : addRow();
    row->insertWidget(row->count() - 1, button);
    return button;
}

QHBoxLayout* TextColumn::addRow() {
    auto* row = new QHBoxLayout;
    row->addStretch();
    m_rows->addLayout(row);
    return row;
}

RebuiltPage::RebuiltPage() {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void RebuiltPage::replaceContent(QWidget* content) {
    const int position = verticalScrollBar()->value();
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    if (QWidget* old = takeWidget()) {
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(content);
    verticalScrollBar()->setValue(position);
}

QWidget* RebuiltPage::centred(TextColumn* column, int width) {
    column->setMaximumWidth(Theme::current().px(width));
    column->rows().addStretch();
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->addStretch();
    layout->addWidget(column, 1);
    layout->addStretch();
    return page;
}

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
