#include "ui/export/check_report.h"

#include "ui/export/figure.h"
#include "ui/export/html.h"
#include "ui/export/markup_text.h"
#include "ui/text/files.h"
#include "ui/text/language.h"

#include <QFileInfo>
#include <QXmlStreamWriter>

namespace cachestorm {

namespace {

QString styleOfVerdict(ProbeVerdict verdict) {
    switch (verdict) {
    case ProbeVerdict::Held:
        return "good";
    case ProbeVerdict::Broke:
        return "bad";
    case ProbeVerdict::NotTried:
        break;
    }
    return "muted";
}

Html sectionOfProbe(const ProbeResult& result) {
    const QString name = QString::fromStdString(nameOf(result.probe));
    Html html =
        Html::element("h2", Html::element("code", name) + QString(" ") +
                                Html::element("span", describe(result.verdict),
                                              {{"class", styleOfVerdict(result.verdict)}})) +
        Html::element("p", describe(result.probe), {{"class", "muted"}}) +
        Html::element("p", result.summary);
    for (const Finding& finding : result.findings) {
        html += Html::element("article",
                              Html::element("strong", finding.title) +
                                  Html::element("p", finding.explanation) +
                                  Html::element("p", finding.advice),
                              {{"class", "finding"}});
    }
    const QString picture =
        figureOf(*result.evidence, {.size = {1066, 520}, .titled = false}).dataUrl();
    html += Html::element(
        "figure",
        Html::element("div",
                      Html::lone("img", {{"src", picture}, {"alt", toQString(result.summary)}}),
                      {{"class", "scrolls"}}));
    return Html::element("section", html, {{"id", name}});
}

QByteArray htmlOfCheck(const CheckReport& report) {
    const Message title = Message::tr("Check of %1").arg(report.service);
    Html body = Html::element("h1", title) +
                Html::element("p", report.tally(),
                              {{"class", report.passed() ? "verdict good" : "verdict bad"}});
    for (const Message& notice : report.notices) {
        body += Html::element("p", notice, {{"class", "muted"}});
    }
    Html list;
    Html sections;
    for (const ProbeResult& result : report.probes) {
        list += Html::element("li", Html::element("code", nameOf(result.probe)) + QString(" ") +
                                        Html::element("strong", describe(result.verdict),
                                                      {{"class", styleOfVerdict(result.verdict)}}) +
                                        QString(" · ") + result.summary);
        if (result.verdict != ProbeVerdict::NotTried) {
            sections += sectionOfProbe(result);
        }
    }
    return Html::page(toQString(title), body + Html::element("ul", list) + sections);
}

void writeTestCase(QXmlStreamWriter& xml, const QString& service, const ProbeResult& result) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", service);
    xml.writeAttribute("name", QString::fromStdString(nameOf(result.probe)));
    if (result.evidence) {
        xml.writeAttribute("time", QString::number(toSeconds(result.evidence->end()), 'f', 3));
    }
    if (result.verdict != ProbeVerdict::Held) {
        xml.writeStartElement(result.verdict == ProbeVerdict::Broke ? "failure" : "skipped");
        xml.writeAttribute("message", toQString(result.summary));
        for (const Finding& finding : result.findings) {
            xml.writeCharacters(QString::fromStdString(finding.text() + '\n'));
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

QByteArray junitOfCheck(const CheckReport& report) {
    const QString service = QString::fromStdString(report.service);
    QString text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", service);
    xml.writeAttribute("tests", QString::number(report.probes.size()));
    xml.writeAttribute("failures", QString::number(report.count(ProbeVerdict::Broke)));
    xml.writeAttribute("errors", "0");
    xml.writeAttribute("skipped", QString::number(report.count(ProbeVerdict::NotTried)));
    for (const ProbeResult& result : report.probes) {
        writeTestCase(xml, service, result);
    }
    xml.writeEndDocument();
    return markupFileOf(text);
}

} // namespace

void checkReportName(const QString& path) {
    if (!QStringList{"html", "htm", "xml"}.contains(QFileInfo(path).suffix().toLower())) {
        throw badInput(Message::tr("The name of a check's report must end in .html or .xml, and "
                                   "%1 does not.")
                           .arg(path.toStdString()));
    }
}

void exportCheck(const CheckReport& report, const QString& path) {
    checkReportName(path);
    writeWholeFile(path, path.endsWith(".xml", Qt::CaseInsensitive) ? junitOfCheck(report)
                                                                    : htmlOfCheck(report));
}

} // namespace cachestorm
