#include "ui/export/html_report.h"

#include "ui/export/figure.h"
#include "ui/export/html.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <QDateTime>

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

/// These head the table even when they are zero; so do those that have an expectation.
constexpr std::array headlineMetrics = {Metric::Requests, Metric::DbQueries, Metric::DbPeak,
                                        Metric::P50Ms,    Metric::P99Ms,     Metric::MaxMs};
/// These join them when some variant has any.
constexpr std::array tellingMetrics = {
    Metric::Degraded,   Metric::Failed,        Metric::Waited,           Metric::ExpiredReads,
    Metric::StaleReads, Metric::StaleWindowMs, Metric::StaleOverwrites,  Metric::LostUpdates,
    Metric::LockLost,   Metric::LockOverlapMs, Metric::LockWrongDeletes, Metric::RebuildsRejected,
    Metric::RedisErrors};

class HtmlReport {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::HtmlReport)

public:
    explicit HtmlReport(const Run& run) : m_run(run) {
        for (const Analysis& analysis : run.variants()) {
            m_metrics.push_back(analysis.metrics());
            m_checks.push_back(analysis.checks());
        }
    }

    [[nodiscard]] QByteArray page() const {
        QString title = Caption::name(m_run.name());
        if (title.isEmpty()) {
            title = tr("CacheStorm report");
        }
        const bool modelled =
            m_run.recording().scenario && !m_run.recording().histories.front().header().realProgram;
        return Html::page(
            title,
            Html::element("h1", title) + byline() + verdict() + section(tr("Results"), results()) +
                section(tr("Timeline"), timeline()) + section(tr("Findings"), findings()) +
                section(tr("Theory beside measurement"), theory()) +
                section(tr("Settings"), modelled ? settings() : Html()) +
                section(tr("Events"), events()) +
                section(tr("What is real and what is added"), modelled ? reality() : Html()));
    }

private:
    static Html section(const QString& heading, const Html& content) {
        return content.isEmpty() ? Html()
                                 : Html::element("section", Html::element("h2", heading) + content);
    }
    static Html paragraph(const Html& content, const QString& style = {}) {
        return Html::element("p", content, {{"class", style}});
    }
    static Html folded(const QString& summary, const Html& content) {
        return Html::element("details", Html::element("summary", summary) + content);
    }
    static Html rowHeading(const Message& label, const Html& detail, const Message& help = {}) {
        return Html::element("th", Html(label) + Html::element("small", detail),
                             {{"scope", "row"}, {"title", toQString(help)}});
    }

    [[nodiscard]] Html tableByVariant(const QString& corner, const Html& rows) const {
        QList<Html> headings{corner};
        for (const Analysis& analysis : m_run.variants()) {
            headings << analysis.variant().name;
        }
        return Html::table(headings, rows);
    }

    /// What `contentOf` has for each variant, under its name where there are several.
    template <typename ContentOf> [[nodiscard]] Html byVariant(ContentOf contentOf) const {
        Html all;
        for (const Analysis& analysis : m_run.variants()) {
            if (const Html content = contentOf(analysis); !content.isEmpty()) {
                all += m_run.variants().size() > 1
                           ? Html::element("h3", analysis.variant().name) + content
                           : content;
            }
        }
        return all;
    }

    [[nodiscard]] Html byline() const {
        QStringList facts{"CacheStorm " CACHESTORM_VERSION, Caption::duration(m_run.end()),
                          m_run.recording().info.clock == ClockKind::Virtual ? tr("virtual clock")
                                                                             : tr("real time")};
        if (const std::int64_t started = m_run.recording().info.startedUnixMs; started != 0) {
            facts.prepend(
                QDateTime::fromMSecsSinceEpoch(started).toUTC().toString("yyyy-MM-dd HH:mm 'UTC'"));
        }
        return paragraph(facts.join(" · "), "muted");
    }

    [[nodiscard]] Html verdict() const {
        std::size_t checks = 0;
        std::size_t missed = 0;
        std::size_t findings = 0;
        for (std::size_t i = 0; i < m_checks.size(); ++i) {
            checks += m_checks[i].size();
            missed += static_cast<std::size_t>(std::ranges::count(m_checks[i], false, &Check::met));
            findings += m_run.variants()[i].findings().size();
        }
        Html html;
        if (missed > 0) {
            html = paragraph(tr("Expectations missed: %1 of %2. Findings: %3.")
                                 .arg(missed)
                                 .arg(checks)
                                 .arg(findings),
                             m_run.disturbed() ? "verdict warning" : "verdict bad");
        } else if (m_run.verdict() == RunVerdict::NotTested) {
            html = paragraph(
                Message::tr(
                    "An event never fired, so meeting the expectations proves nothing about it."),
                "verdict warning");
        } else if (checks > 0) {
            html = paragraph(tr("Every expectation was met. Findings: %1.").arg(findings),
                             "verdict good");
        } else if (!m_run.recording().scenario) {
            html = paragraph(tr("Findings: %1.").arg(findings), "verdict");
        } else {
            html = paragraph(tr("The scenario sets no expectations. Findings: %1.").arg(findings),
                             "verdict");
        }
        if (m_run.disturbed()) {
            html += paragraph(
                tr("The machine lagged during this run, so its timings are inconclusive."),
                "verdict warning");
        }
        for (const Message& notice : m_run.notices()) {
            html += paragraph(notice, "verdict warning");
        }
        return html;
    }

    /// A row for each kind of finding that some variant's expectations name.
    [[nodiscard]] Html expectedFindings() const {
        Html rows;
        for (const FindingKind kind : allOf<FindingKind>) {
            Html row = rowHeading(Message::tr("Finding"), Html::element("code", nameOf(kind)), {});
            bool named = false;
            for (const std::vector<Check>& checks : m_checks) {
                Html cell;
                for (const Check& check : checks) {
                    if (check.expectation.finding == kind) {
                        cell = Html::element("small", describeFindingCheck(check),
                                             {{"class", check.met ? "good" : "bad"}});
                        named = true;
                    }
                }
                row += Html::element("td", cell);
            }
            if (named) {
                rows += Html::element("tr", row);
            }
        }
        return rows;
    }

    [[nodiscard]] Html results() const {
        Html main;
        Html rest;
        for (const MetricInfo& info : metricTable()) {
            const bool telling = std::ranges::count(tellingMetrics, info.metric) > 0;
            bool leads = std::ranges::count(headlineMetrics, info.metric) > 0;
            Html row = rowHeading(info.label, Html::element("code", info.name), info.help);
            for (std::size_t i = 0; i < m_metrics.size(); ++i) {
                Html cell = m_metrics[i].text(info.metric);
                leads |= telling && m_metrics[i][info.metric] != 0;
                for (const Check& check : m_checks[i]) {
                    if (check.expectation.isAbout(info.metric)) {
                        const QString verdict =
                            check.met ? tr("✓ expected %1") : tr("✗ expected %1");
                        cell += Html::element(
                            "small", verdict.arg(QString::fromStdString(check.expectation.text())),
                            {{"class", check.met ? "good" : "bad"}});
                        leads = true;
                    }
                }
                row += Html::element("td", cell);
            }
            leads = leads && std::ranges::any_of(m_metrics, [&](const Metrics& metrics) {
                        return metrics.observed(info.metric);
                    });
            (leads ? main : rest) += Html::element("tr", row);
        }
        return tableByVariant(tr("Metric"), main + expectedFindings()) +
               (rest.isEmpty()
                    ? Html()
                    : folded(tr("The other metrics"), tableByVariant(tr("Metric"), rest)));
    }

    /// Drawn twice, since a slide shrunk to a phone's width cannot be read.
    [[nodiscard]] Html figure(FigureOptions options, const QString& caption) const {
        const auto source = [&](int width) -> QString {
            options.size = {width, 760};
            return figureOf(m_run, options).dataUrl();
        };
        options.titled = false;
        const int columns = static_cast<int>(m_run.variants().size());
        const Html picture =
            Html::lone("source", {{"media", "(max-width: 700px)"},
                                  {"srcset", source(std::max(360, 80 + (columns * 260)))}}) +
            Html::lone("img", {{"src", source(std::max(1066, columns * 250))}, {"alt", caption}});
        return Html::element("figure", Html::element("div", Html::element("picture", picture),
                                                     {{"class", "scrolls"}}) +
                                           Html::element("figcaption", caption));
    }

    [[nodiscard]] Html timeline() const {
        Html html = figure({}, tr("The whole run."));
        if (m_run.variants().size() > 1) {
            html =
                paragraph(tr("Swipe sideways for the other variants."), "muted narrow-only") + html;
        }
        for (const Analysis& analysis : m_run.variants()) {
            for (const Finding& finding : analysis.findings()) {
                const auto [from, to] = finding.evidence;
                // A close-up is worth its room only where the whole run hides the detail.
                if (finding.kind != FindingKind::Disturbed && 4 * (to - from) < m_run.end()) {
                    const Duration margin = (to - from) / 4;
                    return html +
                           figure({.range =
                                       TimeRange{from - margin, std::min(to + margin, m_run.end())},
                                   .key = finding.key},
                                  tr("Close-up at %1: %2")
                                      .arg(Caption::duration(from), toQString(finding.title)));
                }
            }
        }
        return html;
    }

    static Html told(const Finding& finding) {
        const QString at = Caption::duration(finding.at);
        const QString when =
            finding.repeats > 1
                ? tr("%1 times, first at %2").arg(Caption::count(finding.repeats), at)
                : tr("At %1").arg(at);
        return Html::element("strong", finding.title) +
               Html::element("small",
                             Html(when + " · ") +
                                 Html::element("code", std::string(nameOf(finding.kind)))) +
               paragraph(finding.explanation) +
               (finding.advice.empty() ? Html() : paragraph(finding.advice));
    }

    [[nodiscard]] Html findings() const {
        return byVariant([](const Analysis& analysis) {
            Html html;
            for (const Story& story : storiesOf(analysis.findings())) {
                Html whole = told(story.front());
                for (const Finding& consequence : story | std::views::drop(1)) {
                    whole += Html::element("div", told(consequence), {{"class", "consequence"}});
                }
                html += Html::element("article", whole, {{"class", "finding"}});
            }
            return html.isEmpty() ? paragraph(tr("The recording proves no problem."), "muted")
                                  : html;
        });
    }

    [[nodiscard]] Html theory() const {
        return byVariant([](const Analysis& analysis) {
            Html rows;
            for (const Prediction& law : analysis.predictions()) {
                const auto cell = [&](double value) {
                    return Html::element("td", formatInUnit(law.unit, value));
                };
                rows += Html::element("tr", rowHeading(law.quantity, law.law) +
                                                cell(law.predicted) + cell(law.measured));
            }
            return rows.isEmpty()
                       ? rows
                       : Html::table({tr("Quantity"), tr("Predicted"), tr("Measured")}, rows);
        });
    }

    [[nodiscard]] Html settings() const {
        Html changed;
        Html usual;
        for (const Setting& setting : settingTable()) {
            Html row = rowHeading(setting.label, Html::element("code", setting.name), setting.help);
            bool matters = false;
            bool differs = false;
            for (const Analysis& analysis : m_run.variants()) {
                const Settings& used = analysis.variant().settings;
                const bool counts = setting.matters(used);
                matters |= counts;
                differs |= counts && setting.get(used) != setting.get(Settings());
                row += Html::element("td", counts ? Html(setting.display(setting.get(used)))
                                                  : Html(QString("–")));
            }
            if (matters) {
                (differs || setting.common ? changed : usual) += Html::element("tr", row);
            }
        }
        return tableByVariant(tr("Setting"), changed) +
               folded(tr("Other settings, left at their defaults"),
                      tableByVariant(tr("Setting"), usual));
    }

    [[nodiscard]] Html events() const {
        return byVariant([](const Analysis& analysis) {
            constexpr std::size_t mostListed = 50;
            const std::vector<EventSpan>& faults = analysis.eventSpans();
            Html items;
            for (const auto& [during, firedEvent] : faults | std::views::take(mostListed)) {
                QStringList facts{Caption::duration(during.from),
                                  toQString(describe(firedEvent.event))};
                if (firedEvent.node != NodeId::None) {
                    facts << Caption::node(firedEvent.node);
                }
                if (during.to != during.from) {
                    facts << (during.to == never
                                  ? tr("to the end")
                                  : tr("for %1").arg(Caption::duration(during.length())));
                }
                items += Html::element("li", facts.join(" · "));
            }
            if (faults.size() > mostListed) {
                items += Html::element("li", tr("%1 more, in the recording")
                                                 .arg(Caption::count(faults.size() - mostListed)));
            }
            return items.isEmpty() ? items : Html::element("ul", items);
        });
    }

    [[nodiscard]] Html reality() const {
        const std::vector<ServerInfo>& serverInfos = m_run.recording().info.serverInfos;
        QStringList facts{tr("Real: every Redis command and reply, lock, expiry and failover, and "
                             "the rows in the database.")};
        for (const ServerInfo& serverInfo : serverInfos) {
            facts << tr("It ran on %1 and %2.")
                         .arg(Caption::name(serverInfo.redis), Caption::name(serverInfo.database));
            facts << (serverInfo.privateRedis
                          ? tr("Each variant had a Redis of its own, on the same machine as the "
                               "load.")
                          : tr("The Redis was not started by CacheStorm: any variants shared it, "
                               "and who held a lock is inferred from its replies."));
            if (!serverInfo.privateDatabase) {
                facts << tr(
                    "The database was not started by CacheStorm, and any variants shared it.");
            }
        }
        facts << tr("Added: the query time, the database's capacity and the delay on the way to "
                    "Redis are settings.")
              << tr("Simulated: the nodes and their threads are coroutines in one process, so a "
                    "pause, a crash or a partition holds back or drops their work.")
              << tr("Latency is counted from each request's planned arrival. Percentiles are "
                    "within 1%.");
        facts.removeDuplicates();
        Html items;
        for (const QString& fact : facts) {
            items += Html::element("li", fact);
        }
        return Html::element("ul", items);
    }

    const Run& m_run;
    std::vector<Metrics> m_metrics;
    std::vector<std::vector<Check>> m_checks;
};

} // namespace

QByteArray htmlReport(const Run& run) {
    return HtmlReport(run).page();
}

} // namespace cachestorm
