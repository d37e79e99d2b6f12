#include "ui/export/html.h"

#include "ui/export/markup_text.h"
#include "ui/text/files.h"
#include "ui/text/language.h"

#include <QCryptographicHash>

namespace cachestorm {

Html Html::lone(const char* name, const Attributes& attributes) {
    Html html;
    html.m_markup = '<' + QString(name);
    for (const auto& [attribute, value] : attributes) {
        if (!value.isEmpty()) {
            html.m_markup += ' ' + QString(attribute) + "=\"" + value.toHtmlEscaped() + '"';
        }
    }
    html.m_markup += '>';
    return html;
}

Html Html::element(const char* name, const Html& content, const Attributes& attributes) {
    Html html = lone(name, attributes) + content;
    html.m_markup += "</" + QString(name) + '>';
    return html;
}

Html Html::table(const QList<Html>& headings, const Html& rows) {
    Html head;
    for (const Html& heading : headings) {
        head += element("th", heading, {{"scope", "col"}});
    }
    return element("div",
                   element("table", element("thead", element("tr", head)) + element("tbody", rows)),
                   {{"class", "scrolls"}});
}

QByteArray Html::page(const QString& title, const Html& body, const QByteArray& script) {
    QString policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
    Html content = element("main", body);
    if (!script.isEmpty()) {
        Html code;
        code.m_markup = QString::fromUtf8(script);
        content += element("script", code);
        policy += "; script-src 'sha256-" +
                  QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + "'";
    }
    Html style;
    style.m_markup = QString::fromUtf8(readWholeFile(":/export/page.css"));
    const Html head =
        lone("meta", {{"charset", "utf-8"}}) +
        lone("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}}) +
        lone("meta", {{"http-equiv", "Content-Security-Policy"}, {"content", policy}}) +
        element("title", title) + element("style", style);
    const Html root = element("html", element("head", head) + element("body", content),
                              {{"lang", codeOf(currentLanguage())}});
    return "<!DOCTYPE html>\n" + markupFileOf(root.m_markup) + '\n';
}

} // namespace cachestorm
