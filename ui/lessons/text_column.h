#pragma once

#include "ui/panels/controls.h"

#include <QPushButton>
#include <QScrollArea>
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

/// A scrolling page whose content is built anew when what it shows changes.
class RebuiltPage : public QScrollArea {
public:
    RebuiltPage();

protected:
    /// Keeps the scroll position. The old content may still be handling a click.
    void replaceContent(QWidget* content);
    /// For a full-window page: the column in the middle, no wider than is good to read.
    static QWidget* centred(TextColumn* column, int width);
};

/// Text that wraps and can be clicked, with a button before it that also takes the keyboard.
class ClickableRow : public QFrame {
public:
    ClickableRow(QAbstractButton* button, const QString& text);

    [[nodiscard]] QLabel& label() const { return *m_label; }

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QAbstractButton* m_button;
    QLabel* m_label;
};

} // namespace cachestorm
