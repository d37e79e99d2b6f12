#include "ui/lessons/measure.h"

#include "core/text/words.h"
#include "ui/text/caption.h"

#include <QRegularExpression>

#include <algorithm>

namespace cachestorm {
namespace {

constexpr const char* busiestServerName = "busiest_server";
/// Stands in for `busiest_server` where only the unit matters.
constexpr Metric anyRatioMetric = Metric::ErrorRatio;

const QRegularExpression& placeholderPattern() {
    static const QRegularExpression pattern(R"(\{\s*(\d+\.[A-Za-z]\w*)\s*\})");
    return pattern;
}

double busiestServerShare(const Analysis& variant, TimeRange range) {
    std::uint64_t most = 0;
    std::uint64_t all = 0;
    for (const ServerTrack& server : variant.serverTracks()) {
        const std::uint64_t commands = server.commands(range);
        most = std::max(most, commands);
        all += commands;
    }
    return all == 0 ? 0 : static_cast<double>(most) / static_cast<double>(all);
}

} // namespace

Measure Measure::parse(std::string_view text, std::size_t variants) {
    static const QRegularExpression pattern(R"(^(\d+)\.(\w+)$)");
    const auto match = pattern.match(QString::fromStdString(folded(text)));
    if (!match.hasMatch()) {
        throw badInput(Message::tr("\"%1\" is not a figure. Write the variant's number and a "
                                   "metric, as in 1.db_queries.")
                           .arg(excerpt(text)));
    }
    const std::size_t number = match.captured(1).toUInt();
    if (number < 1 || number > variants) {
        throw badInput(Message::tr("\"%1\" names a variant that the scenario does not have. The "
                                   "last is number %2.")
                           .arg(excerpt(text))
                           .arg(std::to_string(variants)));
    }
    const std::string name = match.captured(2).toStdString();
    return {number - 1,
            name == busiestServerName ? std::nullopt : std::optional(metricNamed(name))};
}

QString Measure::name() const {
    return QString::number(variant + 1) + '.' +
           (metric ? infoOf(*metric).name.c_str() : busiestServerName);
}

Message Measure::label() const {
    return metric ? infoOf(*metric).label : Message::tr("Busiest server's share");
}

MetricUnit Measure::unit() const {
    return infoOf(metric.value_or(anyRatioMetric)).unit;
}

QString Measure::format(double value) const {
    return Caption::metric(metric.value_or(anyRatioMetric), value);
}

std::optional<double> Measure::read(const QString& typed) const {
    QString text = typed.normalized(QString::NormalizationForm_KC).replace(u'。', '.');
    text.remove(QRegularExpression(R"((?<=\d),(?=\d{3}(?!\d)))"));
    try {
        const Condition exact = Condition::parse((name() + "=" + text).toStdString(), variant + 1);
        const bool isNumber = !exact.other && exact.range.low == exact.range.high;
        return isNumber && exact.range.low >= 0 ? std::optional(exact.range.low) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Condition Condition::parse(std::string_view text, std::size_t variants) {
    static const QRegularExpression pattern(R"(^([\w.]+)\s*(?:==?|([<>]=?))\s*(.+)$)");
    static const QRegularExpression isMeasure(R"(^\d+\.[a-z])");
    const auto match = pattern.match(QString::fromStdString(folded(text)));
    if (!match.hasMatch()) {
        throw badInput(Message::tr("\"%1\" is not a condition. Write it like \"1.waited > 50\".")
                           .arg(excerpt(text)));
    }
    Condition condition{Measure::parse(match.captured(1).toStdString(), variants)};
    QString limit = match.captured(3);
    if (limit.contains(isMeasure)) {
        condition.other = Measure::parse(limit.toStdString(), variants);
        limit = "0";
    }
    condition.range = Expectation::parse(condition.measure.metric.value_or(anyRatioMetric),
                                         (match.captured(2) + limit).toStdString());
    return condition;
}

Figures figuresOf(const Run& run, TimeRange range) {
    Figures figures;
    for (std::size_t variant = 0; variant < run.variants().size(); ++variant) {
        const Analysis& analysis = run.variants()[variant];
        const Metrics metrics = analysis.metrics(range);
        for (const MetricInfo& info : metricTable()) {
            figures[Measure{variant, info.metric}.name()] = metrics[info.metric];
        }
        figures[Measure{variant, std::nullopt}.name()] = busiestServerShare(analysis, range);
    }
    return figures;
}

bool allHold(const std::vector<Condition>& conditions, const Figures& figures) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        const double base = condition.other ? condition.other->in(figures) : 0;
        return condition.range.isMetBy(condition.measure.in(figures)-base);
    });
}

std::vector<Measure> placeholdersIn(const QString& text, std::size_t variants) {
    std::vector<Measure> measures;
    for (const auto& match : placeholderPattern().globalMatch(text)) {
        measures.push_back(Measure::parse(match.captured(1).toStdString(), variants));
    }
    return measures;
}

QString withFigures(const QString& text, const Figures& figures) {
    QString filled;
    qsizetype copied = 0;
    for (const auto& match : placeholderPattern().globalMatch(text)) {
        const Measure measure = Measure::parse(match.captured(1).toStdString(), SIZE_MAX);
        filled += text.mid(copied, match.capturedStart() - copied);
        // A line must not break between a number and its unit.
        filled += figures.contains(measure.name())
                      ? measure.format(measure.in(figures)).replace(' ', QChar::Nbsp)
                      : QString("?");
        copied = match.capturedEnd();
    }
    return filled + text.mid(copied);
}

} // namespace cachestorm
