#pragma once

#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace cachestorm {

/// Paragraphs and buttons, one under another. All text is plain.
class TextColumn : public QWidget {
public:
    explicit TextColumn(int margin = 0);

    [[nodiscard]] QVBoxLayout& rows() const { return *m_rows; }

    QLabel* addText(const QString& text, Role role = Role::Plain, const char* name = "");
    /// A small title and a paragraph; nothing if the paragraph is empty.
    void addSection(const QString& title, const QString& text, const char* name = "");
    /// At the left, in `row` or else in a row of its own.
    QPushButton* addButton(const QString& text, Role role, const char* name,
                           std::function<void()> action, QHBoxLayout* row = nullptr);
    QHBoxLayout* addRow();

private:
    QVBoxLayout* m_rows;
};

} // namespace cachestorm
