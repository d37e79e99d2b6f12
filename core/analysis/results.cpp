#include "core/analysis/formats.h"
#include "core/analysis/run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

constexpr std::size_t mostCsvRows = 10'000;

ResultJson variantJson(const Analysis& analysis) {
    return {{"name", analysis.variant().name},
            {"passed", analysis.passed()},
            {"metrics", metricsJson(analysis.metrics())},
            {"findings", findingsJson(analysis.findings())}};
}

} // namespace

ResultJson fixJson(const Fix& fix) {
    ResultJson changes = ResultJson::object();
    for (const auto& [name, value] : fix) {
        changes[name] = std::visit(
            [&]<typename Type>(const Type& held) {
                if constexpr (std::is_arithmetic_v<Type>) {
                    return ResultJson(held);
                } else {
                    return ResultJson(formatValue(held));
                }
            },
            value);
    }
    return changes;
}

ResultJson metricsJson(const Metrics& metrics) {
    ResultJson all = ResultJson::object();
    for (const MetricInfo& info : metricTable()) {
        all[info.name] =
            metrics.observed(info.metric) ? jsonNumber(metrics[info.metric]) : ResultJson();
    }
    return all;
}

ResultJson findingsJson(const std::vector<Finding>& findings) {
    ResultJson all = ResultJson::array();
    for (const Finding& finding : findings) {
        ResultJson fixes = ResultJson::array();
        for (const Fix& fix : finding.fixes) {
            fixes.push_back(fixJson(fix));
        }
        all.push_back({{"kind", nameOf(finding.kind)},
                       {"cause", nameOf(finding.cause)},
                       {"at_ms", jsonNumber(toMilliseconds(finding.at))},
                       {"text", finding.text()},
                       {"fixes", fixes}});
        if (finding.count > 0) {
            all.back()["count"] = finding.count;
        }
        if (finding.follows) {
            all.back()["follows"] = *finding.follows;
        }
    }
    return all;
}

ResultJson jsonNumber(double value) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
    return whole ? ResultJson(static_cast<std::int64_t>(value)) : ResultJson(value);
}

std::string csvText(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool formula =
        first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
    std::string cell = formula ? "\"'" : "\"";
    for (const char character : text) {
        cell.append(character == '"' ? 2 : 1, character);
    }
    return cell + '"';
}

std::string toJson(const Run& run) {
    ResultJson variants = ResultJson::array();
    for (const Analysis& analysis : run.variants()) {
        variants.push_back(variantJson(analysis));
    }
    ResultJson notices = ResultJson::array();
    for (const Message& notice : run.notices()) {
        notices.push_back(notice.text());
    }
    const ResultJson result = {{"format", 1},
                               {"scenario", run.name()},
                               {"clock", nameOf(run.recording().info.clock)},
                               {"passed", run.passed()},
                               {"interrupted", run.recording().info.interrupted},
                               {"notices", notices},
                               {"variants", variants}};
    return result.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

std::string toCsv(const Run& run) {
    Duration step = std::chrono::milliseconds(100);
    while (firstPeriodFrom(run.end(), step) > mostCsvRows) {
        step *= 10;
    }
    std::string csv = "variant,from_ms,to_ms";
    for (const MetricInfo& info : metricTable()) {
        csv += ',' + info.name;
    }
    csv += "\r\n";
    for (const Analysis& analysis : run.variants()) {
        const std::string name = csvText(analysis.variant().name);
        const Time end = analysis.history().end();
        for (Time from{}; from < end; from += step) {
            const Time to = std::min(from + step, end);
            csv += fmt::format("{},{},{}", name, toMilliseconds(from), toMilliseconds(to));
            const Metrics measured = analysis.metrics({from, to == end ? never : to});
            for (const Metric metric : allOf<Metric>) {
                csv += measured.observed(metric) ? fmt::format(",{:.12g}", measured[metric]) : ",";
            }
            csv += "\r\n";
        }
    }
    return csv;
}

} // namespace cachestorm
