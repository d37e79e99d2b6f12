#include "core/tuning/study_results.h"

#include "core/analysis/formats.h"
#include "core/tuning/conclusions.h"
#include "core/tuning/region.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cachestorm {
namespace {

ResultJson settingsJson(const StudyPlan& plan, const GridPoint& point) {
    ResultJson settings = ResultJson::object();
    for (std::size_t i = 0; i < point.size(); ++i) {
        settings[plan.axes[i].setting->name] = plan.axes[i].typed[point[i]];
    }
    return settings;
}

ResultJson missesJson(const StudyCell* cell) {
    ResultJson missed = ResultJson::array();
    if (cell != nullptr && !cell->disturbed) {
        for (const MissedLimit& miss : cell->misses()) {
            missed.push_back({{"limit", limitText(miss.limit)},
                              {"variant", miss.condition},
                              {"measured", jsonNumber(miss.measured)}});
        }
    }
    return missed;
}

ResultJson cellJson(const StudyPlan& plan, const StudyCell& cell) {
    ResultJson variants = ResultJson::array();
    for (const ConditionResult& condition : cell.conditions) {
        ResultJson metrics = ResultJson::object();
        for (const MetricInfo& info : metricTable()) {
            const MetricSpread spread = condition.spreadOf(info.metric);
            metrics[info.name] = {{"median", jsonNumber(spread.median)},
                                  {"min", jsonNumber(spread.min)},
                                  {"max", jsonNumber(spread.max)}};
        }
        variants.push_back({{"name", condition.name}, {"metrics", metrics}});
    }
    return {{"settings", settingsJson(plan, cell.point)},
            {"passed", cell.passed()},
            {"disturbed", cell.disturbed},
            {"not_tested", cell.untested},
            {"runs", cell.runs()},
            {"loads", cell.loads()},
            {"missed", missesJson(&cell)},
            {"variants", variants}};
}

void addSearchJson(const Study& study, ResultJson& result) {
    result["recommended"] =
        study.recommended ? settingsJson(study.plan, *study.recommended) : ResultJson();
    result["safe"] = ResultJson::object();
    for (std::size_t i = 0; study.recommended && i < study.plan.axes.size(); ++i) {
        const SweepAxis& axis = study.plan.axes[i];
        if (axis.isChoice()) {
            result["safe"][axis.setting->name] = {
                {"values", safeChoicesOf(study, *study.recommended, i)}};
            continue;
        }
        const SafeEnd low = safeEndOf(study, *study.recommended, i, false);
        const SafeEnd high = safeEndOf(study, *study.recommended, i, true);
        result["safe"][axis.setting->name] = {{"low", axis.typed[low.lastPass]},
                                              {"high", axis.typed[high.lastPass]},
                                              {"below", missesJson(low.beyond)},
                                              {"above", missesJson(high.beyond)}};
    }
    result["out_of_time"] = study.outOfTime;
    result["conflict"] = ResultJson::array();
    if (study.verdict() == StudyVerdict::Missed) {
        for (const Expectation& limit : conflictingLimits(study)) {
            result["conflict"].push_back(limitText(limit));
        }
    }
    const StudyCell* nearest =
        study.cellsThat(CellVerdict::Passed).empty() ? nearestMiss(study) : nullptr;
    result["nearest_miss"] =
        nearest == nullptr ? ResultJson() : settingsJson(study.plan, nearest->point);
}

/// " ✗ no_findings = stampede", since a finding has no column of its own.
std::string missedFindings(const ConditionResult& condition) {
    std::string text;
    for (const Expectation& limit : condition.expectations) {
        const auto meets = [&](const Metrics& run) { return run.meets(limit); };
        if (limit.finding && !std::ranges::all_of(condition.runs, meets)) {
            text += " ✗ " + limitText(limit);
        }
    }
    return text;
}

/// "410 ms (402 ms–455 ms) ✗"
std::string spreadInWords(const ConditionResult& condition, Metric metric) {
    const MetricSpread spread = condition.spreadOf(metric);
    std::string text = formatMetric(metric, spread.median);
    const std::string least = formatMetric(metric, spread.min);
    const std::string most = formatMetric(metric, spread.max);
    if (least != most) {
        text += fmt::format(" ({}–{})", least, most);
    }
    const bool missed = std::ranges::any_of(condition.expectations, [&](const Expectation& limit) {
        return limit.isAbout(metric) &&
               std::ranges::any_of(condition.runs,
                                   [&](const Metrics& run) { return !run.meets(limit); });
    });
    return missed ? "✗ " + text : text;
}

} // namespace

std::string toJson(const Study& study) {
    ResultJson result = {{"format", 1},
                         {"scenario", study.plan.scenario.shared.name},
                         {"clock", nameOf(study.plan.clock)},
                         {"interrupted", study.interrupted || study.failure},
                         {"inconclusive", study.verdict() == StudyVerdict::Inconclusive}};
    if (study.plan.kind == StudyPlan::Kind::Tune) {
        addSearchJson(study, result);
    }
    result["cells"] = ResultJson::array();
    for (const StudyCell& cell : study.cells) {
        result["cells"].push_back(cellJson(study.plan, cell));
    }
    return result.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

std::string toCsv(const Study& study) {
    std::string csv;
    for (const SweepAxis& axis : study.plan.axes) {
        csv += axis.setting->name + ',';
    }
    csv += "variant,passed,disturbed,runs";
    for (const MetricInfo& info : metricTable()) {
        csv += fmt::format(",{0},{0}_min,{0}_max", info.name);
    }
    csv += ",not_tested";
    for (const StudyCell& cell : study.cells) {
        for (const ConditionResult& condition : cell.conditions) {
            csv += "\r\n";
            for (std::size_t i = 0; i < cell.point.size(); ++i) {
                csv += csvText(study.plan.axes[i].typed[cell.point[i]]) + ',';
            }
            csv += fmt::format("{},{},{},{}", csvText(condition.name), cell.passed(),
                               cell.disturbed, cell.runs());
            for (const MetricInfo& info : metricTable()) {
                const MetricSpread spread = condition.spreadOf(info.metric);
                csv +=
                    fmt::format(",{:.12g},{:.12g},{:.12g}", spread.median, spread.min, spread.max);
            }
            csv += fmt::format(",{}", cell.untested);
        }
    }
    return csv + "\r\n";
}

StudyTable tableOf(const Study& study) {
    std::vector<std::string> headings;
    headings.reserve(study.plan.axes.size());
    for (const SweepAxis& axis : study.plan.axes) {
        headings.push_back(axis.setting->name);
    }
    headings.insert(headings.end(), {Message::tr("Verdict").text(), Message::tr("Variant").text()});
    StudyTable table{.textColumns = headings.size()};
    headings.push_back(Message::tr("Loads").text());
    const std::vector<Metric> metrics = study.tellingMetrics();
    for (const Metric metric : metrics) {
        headings.push_back(infoOf(metric).name);
    }
    table.rows.push_back(headings);
    for (const StudyCell& cell : study.cells) {
        std::vector<std::string> row;
        row.reserve(headings.size());
        for (std::size_t i = 0; i < cell.point.size(); ++i) {
            row.push_back(study.plan.axes[i].typed[cell.point[i]]);
        }
        row.insert(row.end(), {describe(cell.verdict()).text(), "", formatCount(cell.loads())});
        for (const ConditionResult& condition : cell.conditions) {
            row[table.textColumns - 1] = condition.name + missedFindings(condition);
            for (const Metric metric : metrics) {
                row.push_back(spreadInWords(condition, metric));
            }
            table.rows.push_back(
                std::exchange(row, std::vector<std::string>(table.textColumns + 1)));
        }
    }
    return table;
}

} // namespace cachestorm
