#pragma once

// The geometry of a search: where to look next, judging only by the cells so far.

#include "core/tuning/study.h"

namespace cachestorm {

/// Each axis has length one, and any two choices are a distance of one apart.
double distanceBetween(const StudyPlan& plan, const GridPoint& one, const GridPoint& other);

/// An even grid from the middle outwards, ordered so that its first few points are spread out too.
std::vector<GridPoint> coarsePoints(const StudyPlan& plan, std::size_t width);

/// Up to `most` untried points in the widest gaps between a pass and a miss. While nothing passes,
/// between cells that fall short in different ways, where a narrow region could hide; failing that,
/// where any limit starts to break, and around the nearest miss.
std::vector<GridPoint> edgePoints(const Study& study, std::size_t most);

/// Of the cells that missed, the one that breaks the fewest limits, and those by the least.
const StudyCell* nearestMiss(const Study& study);

/// How far a point is from the nearest cell that did not pass, or from the ends of the ranges.
double depthOf(const Study& study, const GridPoint& point);
/// The deepest point that passed, or that is untried and halfway between two that did.
std::optional<GridPoint> deepestPoint(const Study& study);

/// The point that passed with the least of the metric, and of those that tie the deepest.
std::optional<GridPoint> lowestPoint(const Study& study, Metric metric);

/// The values of a choice that passed with the other settings as at the point.
std::vector<std::string> safeChoicesOf(const Study& study, GridPoint point, std::size_t axis);

/// How far the passes reach from a point, along one axis in one direction.
struct SafeEnd {
    std::size_t lastPass = 0;
    const StudyCell* beyond = nullptr; ///< The first cell that did not pass, if any was run.
    std::size_t untried = 0;           ///< Values up to that cell, or to the end of the range.
};
SafeEnd safeEndOf(const Study& study, const GridPoint& from, std::size_t axis, bool upwards);
/// Points that narrow down every SafeEnd of a point: about `width`, but one or more for each.
std::vector<GridPoint> crossPoints(const Study& study, const GridPoint& from, std::size_t width);

} // namespace cachestorm
