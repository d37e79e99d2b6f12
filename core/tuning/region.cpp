#include "core/tuning/region.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace cachestorm {
namespace {

double shareAlong(const SweepAxis& axis, std::size_t index) {
    return static_cast<double>(index) /
           static_cast<double>(std::max<std::size_t>(axis.size() - 1, 1));
}

/// Points lie between two points only if their choices are the same.
bool haveSameChoices(const StudyPlan& plan, const GridPoint& one, const GridPoint& other) {
    for (std::size_t i = 0; i < one.size(); ++i) {
        if (one[i] != other[i] && plan.axes[i].isChoice()) {
            return false;
        }
    }
    return true;
}

/// `part` of `parts` of the way.
GridPoint pointBetween(GridPoint from, const GridPoint& to, std::size_t part, std::size_t parts) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] = ((from[i] * (parts - part)) + (to[i] * part) + (parts / 2)) / parts;
    }
    return from;
}

bool breaksSomethingElse(const StudyCell& cell, const StudyCell& other) {
    return std::ranges::any_of(cell.misses(),
                               [&](const MissedLimit& miss) { return !other.breaks(miss.limit); });
}

bool fallsShortInItsOwnWay(const StudyCell& cell, const StudyCell& other) {
    return (cell.untested && !other.untested) || breaksSomethingElse(cell, other);
}

struct CellGap {
    GridPoint from;
    GridPoint to;
    double length = 0;
};

/// Two cells are neighbours unless a third lies in the sphere whose diameter joins them.
bool areNeighbours(const Study& study, const StudyCell& one, const StudyCell& other) {
    const auto squared = [&](const StudyCell& from, const StudyCell& to) {
        return std::pow(distanceBetween(study.plan, from.point, to.point), 2);
    };
    const double across = squared(one, other) * 1.001;
    return std::ranges::none_of(study.cells, [&](const StudyCell& third) {
        return &third != &one && &third != &other &&
               squared(one, third) + squared(other, third) <= across;
    });
}

using GapTest = std::function<bool(const StudyCell&, const StudyCell&)>;

/// The widest first.
std::vector<CellGap> gapsWhere(const Study& study, const GapTest& wanted) {
    const std::vector<const StudyCell*> cells = study.soundCells();
    std::vector<CellGap> gaps;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const StudyCell& one = *cells[i];
            const StudyCell& other = *cells[j];
            if (haveSameChoices(study.plan, one.point, other.point) &&
                areNeighbours(study, one, other) && wanted(one, other)) {
                gaps.push_back(
                    {one.point, other.point, distanceBetween(study.plan, one.point, other.point)});
            }
        }
    }
    std::ranges::stable_sort(gaps, std::greater(), &CellGap::length);
    return gaps;
}

void addUntried(const Study& study, const GridPoint& point, std::vector<GridPoint>& points) {
    if (study.cellAt(point) == nullptr && std::ranges::count(points, point) == 0) {
        points.push_back(point);
    }
}

std::vector<GridPoint> divideGaps(const Study& study, std::size_t most, const GapTest& wanted) {
    const std::vector<CellGap> gaps = gapsWhere(study, wanted);
    const std::size_t parts =
        1 + std::max<std::size_t>(most / std::max<std::size_t>(gaps.size(), 1), 1);
    std::vector<GridPoint> points;
    for (const CellGap& gap : gaps) {
        for (std::size_t part = 1; part < parts && points.size() < most; ++part) {
            addUntried(study, pointBetween(gap.from, gap.to, part, parts), points);
        }
    }
    return points;
}

std::vector<GridPoint> pointsNotPassed(const Study& study) {
    std::vector<GridPoint> points;
    for (const StudyCell& cell : study.cells) {
        if (!cell.passed()) {
            points.push_back(cell.point);
        }
    }
    return points;
}

double depthAmong(const StudyPlan& plan, const std::vector<GridPoint>& misses,
                  const GridPoint& point) {
    double toMiss = HUGE_VAL;
    for (const GridPoint& miss : misses) {
        toMiss = std::min(toMiss, distanceBetween(plan, point, miss));
    }
    double toEnd = HUGE_VAL;
    double offCentre = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const double aside =
            plan.axes[i].isChoice() ? 0 : std::abs(shareAlong(plan.axes[i], point[i]) - 0.5);
        toEnd = std::min(toEnd, 0.5 - aside);
        offCentre += aside;
    }
    // What lies past the end of a range is unknown, which is better than a miss.
    constexpr double benefitOfDoubt = 0.1;
    return std::min(toMiss, toEnd + benefitOfDoubt) * (1 - (offCentre / 1000));
}

} // namespace

double distanceBetween(const StudyPlan& plan, const GridPoint& one, const GridPoint& other) {
    double sum = 0;
    for (std::size_t i = 0; i < plan.axes.size(); ++i) {
        const double apart = shareAlong(plan.axes[i], one[i]) - shareAlong(plan.axes[i], other[i]);
        sum += apart != 0 && plan.axes[i].isChoice() ? 1 : apart * apart;
    }
    return std::sqrt(sum);
}

std::vector<GridPoint> coarsePoints(const StudyPlan& plan, std::size_t width) {
    const std::size_t dimensions =
        plan.axes.size() -
        static_cast<std::size_t>(std::ranges::count_if(plan.axes, &SweepAxis::isChoice));
    const std::size_t onOneAxis = width >= 17 ? 16 : 8;
    const std::size_t onMore = dimensions == 2 ? 4 : 2;
    const std::size_t parts = dimensions == 1 ? onOneAxis : onMore;
    std::vector<std::vector<std::size_t>> indices;
    GridPoint middle;
    for (const SweepAxis& axis : plan.axes) {
        std::set<std::size_t> along;
        const std::size_t steps = axis.isChoice() ? 2 * axis.size() : parts;
        for (std::size_t step = 0; step <= steps; ++step) {
            along.insert((axis.size() - 1) * step / steps);
        }
        indices.emplace_back(along.begin(), along.end());
        middle.push_back((axis.size() - 1) / 2);
    }
    std::vector<GridPoint> points = combinationsOf(indices);
    std::iter_swap(points.begin(), std::ranges::find(points, middle));
    for (auto next = points.begin() + 1; next != points.end(); ++next) {
        const auto clearance = [&](const GridPoint& point) {
            return std::transform_reduce(
                points.begin(), next, HUGE_VAL, std::ranges::min,
                [&](const GridPoint& taken) { return distanceBetween(plan, point, taken); });
        };
        std::iter_swap(next, std::ranges::max_element(next, points.end(), {}, clearance));
    }
    return points;
}

std::vector<GridPoint> edgePoints(const Study& study, std::size_t most) {
    using Judged = const StudyCell&;
    if (std::ranges::any_of(study.cells, &StudyCell::passed)) {
        return divideGaps(study, most,
                          [](Judged one, Judged other) { return one.passed() != other.passed(); });
    }
    std::vector<GridPoint> points = divideGaps(study, most, [](Judged one, Judged other) {
        return fallsShortInItsOwnWay(one, other) && fallsShortInItsOwnWay(other, one);
    });
    if (points.empty()) {
        points = divideGaps(study, most, [nearest = nearestMiss(study)](Judged one, Judged other) {
            return &one == nearest || &other == nearest || breaksSomethingElse(one, other) ||
                   breaksSomethingElse(other, one);
        });
    }
    return points;
}

const StudyCell* nearestMiss(const Study& study) {
    const std::vector<const StudyCell*> cells = study.cellsThat(CellVerdict::Missed);
    std::map<Metric, double> widest;
    for (const StudyCell* cell : cells) {
        for (const MissedLimit& miss : cell->misses()) {
            widest[miss.limit.metric] = std::max(widest[miss.limit.metric], miss.excess());
        }
    }
    const auto nearest = std::ranges::min_element(cells, {}, [&](const StudyCell* cell) {
        const std::vector<MissedLimit> misses = cell->misses();
        double shortfall = 0;
        for (const MissedLimit& miss : misses) {
            shortfall += miss.excess() > 0 ? miss.excess() / widest[miss.limit.metric] : 0;
        }
        return std::pair(misses.size(), shortfall);
    });
    return nearest == cells.end() ? nullptr : *nearest;
}

double depthOf(const Study& study, const GridPoint& point) {
    return depthAmong(study.plan, pointsNotPassed(study), point);
}

std::optional<GridPoint> deepestPoint(const Study& study) {
    std::vector<GridPoint> passes;
    std::set<GridPoint> candidates;
    for (const StudyCell& cell : study.cells) {
        if (cell.passed()) {
            passes.push_back(cell.point);
            for (const GridPoint& other : passes) {
                if (haveSameChoices(study.plan, cell.point, other)) {
                    candidates.insert(pointBetween(cell.point, other, 1, 2));
                }
            }
        }
    }
    if (candidates.empty()) {
        return std::nullopt;
    }
    const std::vector<GridPoint> misses = pointsNotPassed(study);
    return *std::ranges::max_element(candidates, {}, [&](const GridPoint& point) {
        return depthAmong(study.plan, misses, point);
    });
}

std::optional<GridPoint> lowestPoint(const Study& study, Metric metric) {
    std::vector<const StudyCell*> passes = study.cellsThat(CellVerdict::Passed);
    if (passes.empty()) {
        return std::nullopt;
    }
    const auto valueOf = [metric](const StudyCell* cell) {
        return cell->highestInFirstRun(metric);
    };
    // A percentile is known only to the width of its bin.
    const double tie = valueOf(*std::ranges::min_element(passes, {}, valueOf)) * 1.02;
    std::erase_if(passes, [&](const StudyCell* cell) { return valueOf(cell) > tie; });
    return (*std::ranges::max_element(
                passes, {}, [&](const StudyCell* cell) { return depthOf(study, cell->point); }))
        ->point;
}

std::vector<std::string> safeChoicesOf(const Study& study, GridPoint point, std::size_t axis) {
    std::vector<std::string> safe;
    for (point[axis] = 0; point[axis] < study.plan.axes[axis].size(); ++point[axis]) {
        if (const StudyCell* cell = study.cellAt(point); cell != nullptr && cell->passed()) {
            safe.push_back(study.plan.axes[axis].typed[point[axis]]);
        }
    }
    return safe;
}

SafeEnd safeEndOf(const Study& study, const GridPoint& from, std::size_t axis, bool upwards) {
    SafeEnd end{.lastPass = from[axis]};
    const std::size_t last = upwards ? study.plan.axes[axis].size() - 1 : 0;
    for (GridPoint point = from; point[axis] != last && end.beyond == nullptr;) {
        point[axis] = upwards ? point[axis] + 1 : point[axis] - 1;
        const StudyCell* cell = study.cellAt(point);
        if (cell == nullptr) {
            ++end.untried;
        } else if (cell->passed()) {
            end = {.lastPass = point[axis]};
        } else {
            end.beyond = cell;
        }
    }
    return end;
}

std::vector<GridPoint> crossPoints(const Study& study, const GridPoint& from, std::size_t width) {
    std::vector<GridPoint> points;
    const std::size_t each = std::max<std::size_t>(width / (2 * from.size()), 1);
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
        if (study.plan.axes[axis].isChoice()) {
            GridPoint other = from;
            for (other[axis] = 0; other[axis] < study.plan.axes[axis].size(); ++other[axis]) {
                addUntried(study, other, points);
            }
            continue;
        }
        for (const bool upwards : {false, true}) {
            const SafeEnd end = safeEndOf(study, from, axis, upwards);
            // If no cell on this side has missed, the end of the range is itself worth a run.
            const std::size_t known = end.beyond == nullptr ? 0 : 1;
            const std::size_t steps = end.untried + known;
            GridPoint inner = from;
            inner[axis] = end.lastPass;
            GridPoint outer = from;
            outer[axis] = upwards ? end.lastPass + steps : end.lastPass - steps;
            for (std::size_t part = 1; part <= each; ++part) {
                addUntried(study, pointBetween(inner, outer, part, each + known), points);
            }
        }
    }
    return points;
}

} // namespace cachestorm
