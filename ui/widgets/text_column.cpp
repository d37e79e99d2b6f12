#include "ui/widgets/text_column.h"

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

} // namespace cachestorm
