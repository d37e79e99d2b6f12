#include "core/tuning/study.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

template <typename Item> void addIfNew(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end()) {
        items.push_back(item);
    }
}

} // namespace

MetricSpread ConditionResult::spreadOf(Metric metric) const {
    std::vector<double> values;
    values.reserve(runs.size());
    for (const Metrics& run : runs) {
        values.push_back(run[metric]);
    }
    std::ranges::sort(values);
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    return {median, values.front(), values.back()};
}

double MissedLimit::excess() const {
    return std::max(limit.low - measured, measured - limit.high);
}

void StudyCell::add(const std::vector<Variant>& variants, const TrialResult& result) {
    if (conditions.empty() || (disturbed && !result.disturbed)) {
        disturbed = result.disturbed;
        untested = false;
        conditions.clear();
        for (const Variant& variant : variants) {
            conditions.push_back({variant.name, variant.expectations, {}});
        }
    }
    if (result.disturbed == disturbed) {
        untested = untested || result.untested;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            conditions[i].runs.push_back(result.metrics.at(i));
        }
    }
}

CellVerdict StudyCell::verdict() const {
    if (disturbed) {
        return CellVerdict::Disturbed;
    }
    if (!misses().empty()) {
        return CellVerdict::Missed;
    }
    return untested ? CellVerdict::NotTested : CellVerdict::Passed;
}

std::vector<MissedLimit> StudyCell::misses() const {
    std::vector<MissedLimit> worst;
    for (const ConditionResult& condition : conditions) {
        for (const Expectation& limit : condition.expectations) {
            for (const Metrics& run : condition.runs) {
                if (run.meets(limit)) {
                    continue;
                }
                const MissedLimit miss{limit, condition.name, run.valueFor(limit)};
                const auto known = std::ranges::find(worst, limit, &MissedLimit::limit);
                if (known == worst.end()) {
                    worst.push_back(miss);
                } else if (miss.excess() > known->excess()) {
                    *known = miss;
                }
            }
        }
    }
    return worst;
}

bool StudyCell::breaks(const Expectation& limit) const {
    return std::ranges::count(misses(), limit, &MissedLimit::limit) > 0;
}

int StudyCell::runs() const {
    return static_cast<int>(conditions.front().runs.size());
}

std::int64_t StudyCell::loads() const {
    double sum = 0;
    for (const ConditionResult& condition : conditions) {
        for (const Metrics& run : condition.runs) {
            sum += run[Metric::DbQueries];
        }
    }
    return std::llround(sum);
}

double StudyCell::highest(Metric metric) const {
    double top = 0;
    for (const ConditionResult& condition : conditions) {
        top = std::max(top, condition.spreadOf(metric).max);
    }
    return top;
}

double StudyCell::highestInFirstRun(Metric metric) const {
    double top = 0;
    for (const ConditionResult& condition : conditions) {
        top = std::max(top, condition.runs.front()[metric]);
    }
    return top;
}

const StudyCell* Study::cellAt(const GridPoint& point) const {
    const auto found = std::ranges::lower_bound(cells, point, {}, &StudyCell::point);
    return found != cells.end() && found->point == point ? &*found : nullptr;
}

StudyCell& Study::cellFor(const GridPoint& point) {
    const auto found = std::ranges::lower_bound(cells, point, {}, &StudyCell::point);
    return found != cells.end() && found->point == point ? *found
                                                         : *cells.insert(found, {.point = point});
}

std::vector<const StudyCell*> Study::soundCells() const {
    std::vector<const StudyCell*> sound;
    for (const StudyCell& cell : cells) {
        if (!cell.disturbed) {
            sound.push_back(&cell);
        }
    }
    return sound;
}

std::vector<const StudyCell*> Study::cellsThat(CellVerdict wanted) const {
    std::vector<const StudyCell*> found;
    for (const StudyCell& cell : cells) {
        if (cell.verdict() == wanted) {
            found.push_back(&cell);
        }
    }
    return found;
}

StudyVerdict Study::verdict() const {
    const auto has = [&](CellVerdict wanted) { return !cellsThat(wanted).empty(); };
    const bool cutShort = interrupted || failure || outOfTime;
    if (plan.kind == StudyPlan::Kind::Sweep) {
        if (has(CellVerdict::Missed)) {
            return StudyVerdict::Missed;
        }
        const bool unproven = has(CellVerdict::NotTested) || has(CellVerdict::Disturbed);
        return cutShort || (unproven && !limits().empty()) ? StudyVerdict::Inconclusive
                                                           : StudyVerdict::Passed;
    }
    if (recommended) {
        return StudyVerdict::Passed;
    }
    const bool mayYetPass = cutShort || has(CellVerdict::Passed) || has(CellVerdict::NotTested);
    return !mayYetPass && has(CellVerdict::Missed) ? StudyVerdict::Missed
                                                   : StudyVerdict::Inconclusive;
}

std::vector<Expectation> Study::limits() const {
    std::vector<Expectation> distinct;
    for (const Variant& variant : plan.scenarioAt(GridPoint(plan.axes.size())).resolve()) {
        for (const Expectation& limit : variant.expectations) {
            addIfNew(distinct, limit);
        }
    }
    return distinct;
}

Metric Study::chartMetric() const {
    if (plan.minimize) {
        return *plan.minimize;
    }
    const std::vector<Expectation> all = limits();
    const auto aboveZero = std::ranges::find_if(
        all, [](const Expectation& limit) { return !limit.finding && limit.high > 0; });
    return aboveZero != all.end() ? aboveZero->metric : tellingMetrics().front();
}

std::vector<Metric> Study::tellingMetrics() const {
    std::vector<Metric> metrics;
    if (plan.minimize) {
        metrics.push_back(*plan.minimize);
    }
    for (const Expectation& limit : limits()) {
        if (!limit.finding) {
            addIfNew(metrics, limit.metric);
        }
    }
    constexpr std::size_t enough = 4;
    for (const Metric usual :
         {Metric::DbQueries, Metric::P99Ms, Metric::MaxMs, Metric::ErrorRatio}) {
        if (metrics.size() < enough) {
            addIfNew(metrics, usual);
        }
    }
    return metrics;
}

} // namespace cachestorm
