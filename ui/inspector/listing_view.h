#pragma once

#include <QPlainTextEdit>

#include <optional>

class QSyntaxHighlighter;

namespace cachestorm {

/// Java to read and copy, with one line lit.
class ListingView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ListingView(QWidget* parent = nullptr);

    void setCode(const QString& code);
    /// Lines count from 0. The line is scrolled into view.
    void light(std::optional<int> line);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QSyntaxHighlighter* m_highlighter;
    std::optional<int> m_lit;
};

} // namespace cachestorm
