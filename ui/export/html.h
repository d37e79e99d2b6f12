#pragma once

#include "core/text/message.h"

#include <QList>
#include <QString>

namespace cachestorm {

/// A piece of a web page. Text is escaped on its way in, so it cannot become markup.
class Html {
public:
    using Attributes = QList<std::pair<const char*, QString>>;

    Html() = default;
    Html(const QString& text) : m_markup(text.toHtmlEscaped()) {}
    Html(const std::string& text) : Html(QString::fromStdString(text)) {}
    Html(const Message& message) : Html(message.text()) {}

    static Html element(const char* name, const Html& content, const Attributes& attributes = {});
    /// One with no content or end tag, as `img`.
    static Html lone(const char* name, const Attributes& attributes);
    /// It scrolls sideways where the screen is too narrow. `rows` are `tr` elements.
    static Html table(const QList<Html>& headings, const Html& rows);
    /// A whole file in the current language, which loads nothing and runs no script but `script`.
    static QByteArray page(const QString& title, const Html& body, const QByteArray& script = {});

    Html& operator+=(const Html& other) {
        m_markup += other.m_markup;
        return *this;
    }
    friend Html operator+(Html left, const Html& right) { return left += right; }

    [[nodiscard]] bool isEmpty() const { return m_markup.isEmpty(); }

private:
    QString m_markup;
};

} // namespace cachestorm
