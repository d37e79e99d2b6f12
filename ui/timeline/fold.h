#pragma once

// Reduces long lists to what a cell can show, by binary search: the cost follows the cell's width,
// whatever the length of the list, and nothing is left out.

#include "core/analysis/ranges.h"
#include "ui/timeline/cell.h"

#include <algorithm>
#include <bit>
#include <span>

namespace cachestorm {

/// A power of two, so that groups stay the same while the view scrolls or zooms a little.
inline Duration grainOf(const Cell& cell, double pixels) {
    return Duration(std::bit_ceil(static_cast<std::uint64_t>(cell.scale.lengthOf(pixels).count())));
}

/// Calls `visit(group, extent)` for each span that is wide enough to see alone, and for each run
/// of narrower ones with no visible gap between them.
template <typename Item, typename RangeOf, typename Visit>
void foldSpans(const Cell& cell, const std::vector<Item>& items, RangeOf rangeOf, Visit visit) {
    if (!cell.shows(cell.visible)) {
        return;
    }
    const Duration grain = grainOf(cell, 2);
    const auto range = [&](const Item& item) -> TimeRange { return std::invoke(rangeOf, item); };
    const auto narrow = [&](const Item& item) { return range(item).length() < grain; };
    const auto shown = spansIn(items, cell.visible, rangeOf);
    for (auto first = shown.begin(); first != shown.end();) {
        auto next = first;
        while (next != shown.end() && narrow(*next) &&
               (next == first || range(*next).from - range(next[-1]).to < grain / 2)) {
            const Time until = bucketAt(range(*next).from, grain).to;
            next = std::partition_point(next, shown.end(), [&](const Item& item) {
                return range(item).from < until && narrow(item);
            });
        }
        next = std::max(next, first + 1);
        visit(std::span<const Item>(first, next),
              TimeRange{range(*first).from, range(next[-1]).to});
        first = next;
    }
}

/// Calls `visit(group)` for the marks in each stretch of about `pixels`.
template <typename Item, typename TimeOf, typename Visit>
void foldMarks(const Cell& cell, const std::vector<Item>& items, double pixels, TimeOf timeOf,
               Visit visit) {
    if (!cell.shows(cell.visible)) {
        return;
    }
    const Duration grain = grainOf(cell, pixels);
    const auto last = std::ranges::upper_bound(items, cell.visible.to, {}, timeOf);
    for (auto first = std::ranges::lower_bound(items, cell.visible.from, {}, timeOf);
         first != last;) {
        const Time until = bucketAt(std::invoke(timeOf, *first), grain).to;
        const auto next = std::ranges::lower_bound(first, last, until, {}, timeOf);
        visit(std::span<const Item>(first, next));
        first = next;
    }
}

/// The number of lanes down to the last that has something in view.
template <typename Item, typename RangeOf>
std::size_t lanesInView(const Cell& cell, const std::vector<std::vector<Item>>& lanes,
                        RangeOf rangeOf) {
    std::size_t count = lanes.size();
    while (count > 0 && spansIn(lanes[count - 1], cell.visible, rangeOf).empty()) {
        --count;
    }
    return count;
}

} // namespace cachestorm
