#include "ui/inspector/listing_view.h"

#include "ui/inspector/code_colours.h"
#include "ui/theme/theme.h"

#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace cachestorm {
namespace {

class JavaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        for (const CodeToken& token : colouredTokens(text, Theme::current())) {
            setFormat(static_cast<int>(token.start), static_cast<int>(token.length), token.colour);
        }
    }
};

} // namespace

ListingView::ListingView(QWidget* parent)
    : QPlainTextEdit(parent), m_highlighter(new JavaHighlighter(document())) {
    setAccessibleName(tr("The same in Java"));
    setRole(this, Role::Mono);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
}

void ListingView::setCode(const QString& code) {
    if (code != toPlainText()) {
        setPlainText(code);
    }
}

void ListingView::light(std::optional<int> line) {
    m_lit = line;
    if (!line) {
        setExtraSelections({});
        return;
    }
    const Theme& theme = Theme::current();
    QTextEdit::ExtraSelection lit{.cursor = QTextCursor(document()->findBlockByNumber(*line))};
    lit.format.setBackground(blend(theme.plot, theme.accent, 0.25));
    lit.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections({lit});

    // The code stays still while the line and its neighbours are in view.
    QScrollBar* bar = verticalScrollBar();
    const int visible = viewport()->height() / fontMetrics().lineSpacing();
    if (*line <= bar->value() || *line >= bar->value() + visible - 2) {
        bar->setValue(*line - (visible / 2));
    }
}

void ListingView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        m_highlighter->rehighlight();
        light(m_lit);
    }
}

void ListingView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    light(m_lit);
}

} // namespace cachestorm
