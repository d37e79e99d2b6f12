#include "core/explore/exploration.h"

#include "core/analysis/formats.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace cachestorm {
namespace {

std::string survivalOf(const Faults& faults, std::int64_t races, const ExploredVariant& variant) {
    if (races == 0) {
        return (variant.finished ? Message::tr("Has nothing to act on") : Message::tr("Not tried"))
            .text();
    }
    const bool brokeWithFewer = std::ranges::any_of(variant.breaks, [&](const Break& found) {
        return std::ranges::includes(faults, found.faults);
    });
    return (brokeWithFewer ? Message::tr("Nothing more broke") : Message::tr("Nothing broke"))
        .text();
}

} // namespace

bool Exploration::broke() const {
    return std::ranges::any_of(
        variants, [](const ExploredVariant& variant) { return !variant.breaks.empty(); });
}

bool Exploration::finished() const {
    return !interrupted && std::ranges::all_of(variants, &ExploredVariant::finished);
}

std::vector<std::string> resultHeadings() {
    return {Message::tr("Faults").text(), Message::tr("Result").text(),
            Message::tr("Orderings tried").text()};
}

std::vector<ResultRow> resultRowsOf(const ExploredVariant& variant, const Faults& allowed) {
    std::vector<ResultRow> rows;
    std::map<Faults, std::int64_t> races = variant.races;
    const auto addBreaks = [&](const Faults& faults) {
        const std::size_t before = rows.size();
        for (std::size_t i = 0; i < variant.breaks.size(); ++i) {
            if (variant.breaks[i].faults == faults) {
                const bool first = rows.size() == before;
                rows.push_back({{first ? describe(faults).text() : "",
                                 "✗ " + variant.breaks[i].finding.title.text(),
                                 first ? formatCount(races[faults]) : ""},
                                i});
            }
        }
        return rows.size() > before;
    };
    const auto add = [&](const Faults& faults) {
        if (!addBreaks(faults)) {
            rows.push_back({{describe(faults).text(), survivalOf(faults, races[faults], variant),
                             formatCount(races[faults])}});
        }
    };
    add({});
    for (const Fault fault : allowed) {
        add({fault});
    }
    std::int64_t others = 0;
    for (const auto& [faults, count] : variant.races) {
        others += faults.size() < 2 || addBreaks(faults) ? 0 : count;
    }
    if (others > 0) {
        rows.push_back({{Message::tr("Other pairs").text(), survivalOf(allowed, others, variant),
                         formatCount(others)}});
    }
    return rows;
}

Message describe(const Break& found) {
    return (found.requests == 1 ? Message::tr("%1, with one request")
                                : Message::tr("%1, with %2 requests"))
        .arg(describe(found.faults))
        .arg(formatCount(found.requests));
}

std::vector<Message> conclusionsOf(const Exploration& exploration) {
    Message effort =
        Message::tr("The search ran out of time after %1 runs in %2. A larger budget tries more.");
    if (exploration.interrupted) {
        effort = Message::tr("The search was stopped after %1 runs in %2.");
    } else if (exploration.finished()) {
        effort = Message::tr("The search had nothing left to try after %1 runs in %2.");
    }
    std::vector<Message> lines{
        effort.arg(formatCount(exploration.runs)).arg(formatDuration(exploration.elapsed)),
        Message::tr("It tries up to three requests and two faults on one key. That nothing broke "
                    "is no proof that nothing can.")};
    if (std::ranges::any_of(exploration.variants, &ExploredVariant::onSimplerServers)) {
        lines.push_back(Message::tr(
            "It ran on one Redis server and SQLite, so it says nothing about failovers."));
    }
    return lines;
}

Message progressOf(const Exploration& exploration) {
    std::int64_t breaks = 0;
    for (const ExploredVariant& variant : exploration.variants) {
        breaks += std::ssize(variant.breaks);
    }
    return Message::tr("Searching… runs: %1 · ways to break it: %2")
        .arg(formatCount(exploration.runs))
        .arg(formatCount(breaks));
}

std::string toJson(const Exploration& exploration) {
    ResultJson variants = ResultJson::array();
    for (const ExploredVariant& variant : exploration.variants) {
        ResultJson breaks = ResultJson::array();
        for (const Break& found : variant.breaks) {
            ResultJson faults = ResultJson::array();
            for (const Fault fault : found.faults) {
                faults.push_back(nameOf(fault));
            }
            breaks.push_back({{"kind", nameOf(found.finding.kind)},
                              {"cause", nameOf(found.finding.cause)},
                              {"faults", faults},
                              {"requests", found.requests},
                              {"text", found.finding.text()},
                              {"scenario", toToml(found.scenario)}});
        }
        variants.push_back(
            {{"name", variant.name}, {"finished", variant.finished}, {"breaks", breaks}});
    }
    const ResultJson result = {{"format", 1},
                               {"runs", exploration.runs},
                               {"interrupted", exploration.interrupted},
                               {"variants", variants}};
    return result.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

} // namespace cachestorm
