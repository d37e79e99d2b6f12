#pragma once

#include "core/history/history.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <span>

namespace cachestorm {

// Binary searches in lists that are in time order.

/// The part of a list in time order that falls in the range.
template <typename List, typename When = std::identity>
auto recordsIn(const List& list, TimeRange range, When when = {}) {
    const auto first = std::ranges::lower_bound(list, range.from, {}, when);
    return std::ranges::subrange(first,
                                 std::ranges::lower_bound(first, list.end(), range.to, {}, when));
}

/// The items that touch a range. They are in time order and do not overlap.
template <typename Item, typename RangeOf>
std::span<const Item> spansIn(const std::vector<Item>& items, TimeRange range, RangeOf rangeOf) {
    const auto first = std::ranges::partition_point(
        items, [&](const Item& item) { return std::invoke(rangeOf, item).to < range.from; });
    return {first, std::partition_point(first, items.end(), [&](const Item& item) {
                return std::invoke(rangeOf, item).from <= range.to;
            })};
}

/// The last that touches a moment, if any.
template <typename Item, typename RangeOf>
const Item* spanAt(const std::vector<Item>& items, Time at, RangeOf rangeOf) {
    const auto found = spansIn(items, {at, at}, rangeOf);
    return found.empty() ? nullptr : &found.back();
}

/// The same without one that ends at that very moment.
template <typename Item, typename RangeOf>
const Item* spanHolding(const std::vector<Item>& items, Time at, RangeOf rangeOf) {
    const Item* span = spanAt(items, at, rangeOf);
    return span != nullptr && std::invoke(rangeOf, *span).contains(at) ? span : nullptr;
}

} // namespace cachestorm
