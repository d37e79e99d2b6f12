#include "app/run_summary.h"

#include "app/terminal.h"
#include "app/text_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace cachestorm {
namespace {

constexpr int sparklineLength = 20;
constexpr std::size_t findingsShown = 5;
constexpr int indentOfFindings = 11;

std::string summaryHeading(const Run& run) {
    const Recording& recording = run.recording();
    std::set<std::string> servers;
    bool sharedServer = false;
    for (const ServerInfo& serverInfo : recording.info.serverInfos) {
        servers.insert({serverInfo.redis, serverInfo.database});
        sharedServer = sharedServer || !serverInfo.privateRedis || !serverInfo.privateDatabase;
    }
    servers.erase("");
    const Message length = recording.info.clock == ClockKind::Virtual
                               ? Message::tr("%1 on the virtual clock")
                               : Message::tr("%1 in real time");
    std::string text =
        fmt::format("{}\n{}", run.name(), length.arg(formatDuration(run.end())).text());
    for (const std::string& server : servers) {
        text += " · " + server;
    }
    text += '\n';
    if (sharedServer && run.variants().size() > 1) {
        text +=
            Message::tr("The variants shared a server, so one may have slowed another.").text() +
            '\n';
    }
    for (const Message& notice : run.notices()) {
        text += notice.text() + '\n';
    }
    return text;
}

/// Rows that are zero in every variant are left out, unless the zero is the news.
void addMetricRows(const Run& run, std::vector<TextRow>& rows) {
    std::vector<Metrics> measured;
    for (const Analysis& analysis : run.variants()) {
        measured.push_back(analysis.metrics());
    }
    const std::set always{Metric::Requests, Metric::Served, Metric::DbQueries, Metric::StaleReads};
    for (const MetricInfo& info : metricTable()) {
        TextRow row{info.label.text()};
        bool telling = false;
        for (const Metrics& metrics : measured) {
            row.push_back(metrics.text(info.metric));
            telling = telling || (metrics.observed(info.metric) &&
                                  (always.contains(info.metric) || metrics[info.metric] != 0));
        }
        if (telling) {
            rows.push_back(std::move(row));
        }
    }
}

/// One scale for all variants.
void addSparklineRow(const Run& run, Metric metric, std::vector<TextRow>& rows) {
    const auto edge = [&](int index) { return run.end() * index / sparklineLength; };
    std::vector<std::vector<double>> series;
    double top = 0;
    for (const Analysis& analysis : run.variants()) {
        std::vector<double>& values = series.emplace_back();
        for (int i = 0; i < sparklineLength && edge(i) < analysis.history().end(); ++i) {
            values.push_back(analysis.metrics({edge(i), edge(i + 1)})[metric]);
            top = std::max(top, values.back());
        }
    }
    if (top == 0) {
        return;
    }
    TextRow& row = rows.emplace_back(TextRow{infoOf(metric).label.text()});
    for (const std::vector<double>& values : series) {
        row.push_back(sparkline(values, top) + std::string(sparklineLength - values.size(), ' '));
    }
}

std::string summaryTable(const Run& run) {
    std::vector<TextRow> rows{{""}};
    for (const Analysis& analysis : run.variants()) {
        rows.front().push_back(analysis.variant().name);
    }
    addMetricRows(run, rows);
    rows.emplace_back();
    rows.push_back({Message::tr("Over time").text()});
    for (const Metric metric : {Metric::Served, Metric::DbQueries, Metric::Waited, Metric::MaxMs,
                                Metric::ErrorRatio, Metric::StaleReads}) {
        addSparklineRow(run, metric, rows);
    }
    return alignColumns(rows);
}

std::string summaryFindings(const Analysis& analysis) {
    if (analysis.findings().empty()) {
        return {};
    }
    return '\n' + Message::tr("Findings in %1").arg(analysis.variant().name).text() + '\n' +
           findingsInWords(analysis.findings());
}

Message wordingOfMiss(const Check& check) {
    if (check.expectation.finding) {
        return check.measured > 0 ? Message::tr("Missed in %1: %4 was found, and must not be")
                                  : Message::tr("Missed in %1: %4 was not found, and must be");
    }
    return check.hasValue ? Message::tr("Missed in %1: %2 is %3, expected %4")
                          : Message::tr("Missed in %1: %2 has no value, as there was no request to "
                                        "measure; expected %4");
}

std::string summaryExpectations(const Run& run) {
    std::string missed;
    std::int64_t total = 0;
    std::int64_t met = 0;
    for (const Analysis& analysis : run.variants()) {
        for (const Check& check : analysis.checks()) {
            ++total;
            met += check.met ? 1 : 0;
            if (!check.met) {
                const Message line = wordingOfMiss(check)
                                         .arg(analysis.variant().name)
                                         .arg(check.expectation.key())
                                         .arg(fmt::format("{:.10g}", check.measured))
                                         .arg(check.expectation.text());
                missed += "  " + line.text() + '\n';
            }
        }
    }
    if (total == 0) {
        return {};
    }
    if (run.verdict() == RunVerdict::NotTested) {
        missed += Message::tr(
                      "An event never fired, so meeting the expectations proves nothing about it.")
                      .text() +
                  '\n';
    } else if (run.verdict() == RunVerdict::MissedWhileDisturbed) {
        missed += Message::tr("The machine lagged during this run, so the miss proves nothing. Run "
                              "it again with less load.")
                      .text() +
                  '\n';
    }
    const Message tally = Message::tr("Expectations met: %1 of %2");
    return '\n' + tally.arg(formatCount(met)).arg(formatCount(total)).text() + '\n' + missed;
}

} // namespace

std::string findingsInWords(const std::vector<Finding>& findings) {
    std::string text;
    std::size_t hidden = 0;
    std::map<FindingKind, std::size_t> seen;
    for (const Story& story : storiesOf(findings)) {
        if (++seen[story.front().kind] > findingsShown) {
            hidden += story.size();
            continue;
        }
        for (const Finding& finding : story) {
            const bool follows = finding.follows.has_value();
            text += fmt::format("{:>9}  {}{}\n", formatDuration(finding.at), follows ? "↳ " : "",
                                finding.title.text());
            for (const Message& line : {finding.explanation, finding.advice}) {
                text += line.empty()
                            ? ""
                            : fmt::format("{:{}}{}\n", "", indentOfFindings + (follows ? 2 : 0),
                                          line.text());
            }
        }
    }
    if (hidden > 0) {
        text += "  " +
                Message::tr("And %1 more; --json lists all.").arg(std::to_string(hidden)).text() +
                '\n';
    }
    return text;
}

void printRun(const Run& run, bool asJson) {
    if (asJson) {
        printResult(toJson(run) + '\n');
        return;
    }
    std::string text = summaryHeading(run) + '\n' + summaryTable(run);
    for (const Analysis& analysis : run.variants()) {
        text += summaryFindings(analysis);
    }
    printResult(printable(text + summaryExpectations(run)));
}

ExitStatus statusOf(const Run& run) {
    switch (run.verdict()) {
    case RunVerdict::Passed:
        return ExitStatus::Done;
    case RunVerdict::Missed:
        return ExitStatus::Missed;
    case RunVerdict::MissedWhileDisturbed:
    case RunVerdict::NotTested:
        break;
    }
    return ExitStatus::Inconclusive;
}

} // namespace cachestorm
