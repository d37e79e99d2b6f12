#include "ui/tune/export_study.h"

#include "core/tuning/conclusions.h"
#include "core/tuning/spring_settings.h"
#include "core/tuning/study_results.h"
#include "ui/export/export_run.h"
#include "ui/export/html.h"
#include "ui/export/picture.h"
#include "ui/text/files.h"
#include "ui/text/language.h"
#include "ui/tune/study_chart.h"

#include <QFileInfo>

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

constexpr QRect studyFigureFrame(0, 0, 1000, 520);

StudyChart studyFigure(const Study& study, Metric metric) {
    return {study, {.metric = metric}, Theme::light(), studyFigureFrame};
}

Picture studyPicture(const Study& study, Metric metric) {
    return {studyFigureFrame.size(), toQString(infoOf(metric).label),
            [&study, metric](QPainter& painter) { studyFigure(study, metric).paint(painter); }};
}

Html studyConclusionsHtml(const Study& study) {
    const StudyConclusions conclusions = conclusionsOf(study);
    const bool good = study.recommended || (study.verdict() == StudyVerdict::Passed &&
                                            std::ranges::all_of(study.cells, &StudyCell::passed));
    const char* const otherwise =
        study.verdict() == StudyVerdict::Missed ? "verdict bad" : "verdict warning";
    Html html =
        Html::element("p", conclusions.effort, {{"class", "muted"}}) +
        Html::element("p", conclusions.headline, {{"class", good ? "verdict good" : otherwise}});
    for (const Message& detail : conclusions.details) {
        html += Html::element("p", detail, {{"style", "white-space: pre-line"}});
    }
    return html;
}

/// A picture of each metric that has something to show.
Html studyFiguresHtml(const Study& study) {
    std::vector<Metric> metrics = study.tellingMetrics();
    std::erase_if(metrics, [&, first = study.chartMetric()](Metric metric) {
        return metric == first || std::ranges::none_of(study.cells, [&](const StudyCell& cell) {
                   return cell.highest(metric) > 0;
               });
    });
    metrics.insert(metrics.begin(), study.chartMetric());
    Html html =
        Html::element("p", studyFigure(study, metrics.front()).caption(), {{"class", "muted"}});
    for (const Metric metric : metrics) {
        const MetricInfo& info = infoOf(metric);
        const Html image = Html::lone("img", {{"src", studyPicture(study, metric).dataUrl()},
                                              {"alt", toQString(info.label)}});
        html += Html::element(
            "figure",
            Html::element("div", image, {{"class", "scrolls"}}) +
                Html::element("figcaption", Message::tr("%1: %2").arg(info.label).arg(info.help)));
    }
    return html;
}

Html studyTableHtml(const Study& study) {
    const StudyTable table = tableOf(study);
    Html body;
    for (const std::vector<std::string>& row : table.rows | std::views::drop(1)) {
        Html cells;
        for (const std::string& text : row) {
            cells += Html::element("td", text,
                                   text.starts_with("✗") ? Html::Attributes{{"class", "bad"}}
                                                         : Html::Attributes());
        }
        body += Html::element("tr", cells);
    }
    return Html::table({table.rows.front().begin(), table.rows.front().end()}, body);
}

Html studyListing(const Message& heading, const std::string& text) {
    return Html::element("h2", heading) +
           Html::element("pre", Html::element("code", text), {{"class", "scrolls"}});
}

QByteArray studyHtml(const Study& study) {
    const QString title = QString::fromStdString(study.plan.scenario.shared.name);
    Html body = Html::element("h1", title) + studyConclusionsHtml(study) + studyFiguresHtml(study);
    const Scenario scenario =
        study.recommended ? study.plan.scenarioAt(*study.recommended) : study.plan.scenario;
    if (study.recommended) {
        body += studyListing(Message::tr("In Spring Boot"),
                             springSettingsOf(study.plan, *study.recommended));
    }
    body += Html::element("h2", Message::tr("Every cell")) + studyTableHtml(study);
    body += studyListing(study.recommended ? Message::tr("The tuned scenario")
                                           : Message::tr("The scenario"),
                         toToml(scenario));
    return Html::page(title, body);
}

QByteArray studyAs(const Study& study, StudyFormat format) {
    switch (format) {
    case StudyFormat::Report:
        return studyHtml(study);
    case StudyFormat::Png:
        return studyPicture(study, study.chartMetric()).png(2);
    case StudyFormat::Svg:
        return studyPicture(study, study.chartMetric()).svg();
    case StudyFormat::Csv:
        return csvFileOf(toCsv(study));
    case StudyFormat::Json:
        return QByteArray::fromStdString(toJson(study) + '\n');
    case StudyFormat::TunedScenario:
    case StudyFormat::Properties:
        break;
    }
    if (!study.recommended) {
        throw badInput(
            Message::tr("Nothing is recommended, so there are no tuned settings to save."));
    }
    return QByteArray::fromStdString(format == StudyFormat::TunedScenario
                                         ? toToml(study.plan.scenarioAt(*study.recommended))
                                         : springSettingsOf(study.plan, *study.recommended));
}

} // namespace

StudyFormat studyFormatOf(const QString& path, StudyPlan::Kind kind) {
    QStringList suffixes;
    for (const auto& [suffix, format] : {std::pair("html", StudyFormat::Report),
                                         {"png", StudyFormat::Png},
                                         {"svg", StudyFormat::Svg},
                                         {"csv", StudyFormat::Csv},
                                         {"json", StudyFormat::Json},
                                         {"toml", StudyFormat::TunedScenario},
                                         {"properties", StudyFormat::Properties}}) {
        if (kind == StudyPlan::Kind::Tune || !needsRecommendation(format)) {
            if (QFileInfo(path).suffix().toLower() == suffix) {
                return format;
            }
            suffixes << suffix;
        }
    }
    throw badInput(Message::tr("The name %1 must end in one of these: %2.")
                       .arg(path.toStdString())
                       .arg("." + suffixes.join(", .").toStdString()));
}

void exportStudy(const Study& study, const QString& path) {
    writeWholeFile(path, studyAs(study, studyFormatOf(path, study.plan.kind)));
}

} // namespace cachestorm
