#include "core/tuning/plan.h"

#include "core/scenario/limits.h"
#include "core/text/words.h"
#include "core/tuning/safeguards.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace cachestorm {
namespace {

Duration durationToFit(const Scenario& scenario) {
    Duration longest{};
    for (const Variant& variant : scenario.resolve()) {
        const Settings& settings = variant.settings;
        longest = std::max(longest, std::max(settings.lock.lease, settings.lock.wait) +
                                        settings.database.queryTime.high);
    }
    return std::min<Duration>(longest + std::chrono::milliseconds(500), limits::duration);
}

void checkGridSize(const std::vector<SweepAxis>& axes) {
    double cells = 1;
    for (const SweepAxis& axis : axes) {
        cells *= static_cast<double>(axis.size());
    }
    if (cells > limits::sweepCells) {
        throw badInput(Message::tr("This grid has %1 cells, and the limit is %2. Use fewer values, "
                                   "or let tune search the ranges.")
                           .arg(cells < 1e15 ? formatCount(static_cast<std::int64_t>(cells))
                                             : fmt::format("{:.3g}", cells))
                           .arg(formatCount(limits::sweepCells)));
    }
}

} // namespace

void StudyPlan::check() const {
    if (axes.empty()) {
        throw badInput(Message::tr("Choose at least one setting to vary."));
    }
    if (kind == Kind::Sweep) {
        checkGridSize(axes);
    } else if (axes.size() > limits::tunedSettings) {
        throw badInput(Message::tr("At most %1 settings can be tuned together.")
                           .arg(formatCount(limits::tunedSettings)));
    }
    for (const SweepAxis& axis : axes) {
        if (std::ranges::count(axes, axis.setting, &SweepAxis::setting) > 1) {
            throw badInput(Message::tr("%1 is given twice.").arg(axis.setting->name));
        }
    }
    Duration shortest = never;
    std::vector<bool> matters(axes.size());
    for (const GridPoint& point : outline()) {
        for (const Variant& variant : within(Message::verbatim(settingsAt(point)),
                                             [&] { return scenarioAt(point).resolve(); })) {
            shortest = std::min(shortest, variant.settings.duration);
            for (std::size_t i = 0; i < axes.size(); ++i) {
                matters[i] = matters[i] || axes[i].setting->matters(variant.settings);
            }
        }
    }
    if (kind == Kind::Sweep) {
        return;
    }
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (!matters[i]) {
            throw badInput(Message::tr("With the other settings as they are, %1 has no effect, so "
                                       "there is nothing to tune.")
                               .arg(axes[i].setting->name));
        }
    }
    if (clock == ClockKind::Real && budget < shortest * 2) {
        throw badInput(Message::tr("A budget of %1 is too short to try a setting and then confirm "
                                   "it, as one run takes %2 or more.")
                           .arg(formatDuration(budget))
                           .arg(formatDuration(shortest)));
    }
}

std::vector<GridPoint> StudyPlan::outline() const {
    std::vector<std::vector<std::size_t>> indices;
    for (const SweepAxis& axis : axes) {
        std::vector<std::size_t>& along = indices.emplace_back(axis.size());
        std::iota(along.begin(), along.end(), 0);
        if (kind == Kind::Tune && !axis.isChoice()) {
            along = {along.front(), along.back()};
        }
    }
    return combinationsOf(indices);
}

std::vector<Variant> StudyPlan::heaviestLoad() const {
    GridPoint point;
    for (const SweepAxis& axis : axes) {
        point.push_back(static_cast<std::size_t>(
            std::ranges::max_element(axis.values, {}, amountOf) - axis.values.begin()));
    }
    const std::vector<Variant> once = scenarioAt(point).resolve();
    std::vector<Variant> all;
    for (int job = 0; job < std::max(jobs, 1); ++job) {
        all.insert(all.end(), once.begin(), once.end());
    }
    return all;
}

Scenario StudyPlan::scenarioAt(const GridPoint& point, int draw) const {
    Scenario cell = scenario;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        cell.setEverywhere(axes[i].setting->name, axes[i].values.at(point.at(i)));
    }
    if (draw > 0) {
        cell.setEverywhere("seed", (cell.settingsOf({}).seed + draw) % limits::seed);
    }
    if (fitDuration) {
        cell.setEverywhere("duration", durationToFit(cell));
    }
    return kind == Kind::Tune ? withSafeguards(std::move(cell)) : cell;
}

std::string StudyPlan::settingsAt(const GridPoint& point) const {
    std::vector<std::string> pairs;
    pairs.reserve(axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        pairs.push_back(axes[i].setting->name + " = " + axes[i].typed.at(point.at(i)));
    }
    return joined(pairs);
}

} // namespace cachestorm
