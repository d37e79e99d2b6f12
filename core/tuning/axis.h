#pragma once

#include "core/scenario/setting_table.h"

namespace cachestorm {

/// One setting that varies, and the values that it may take.
struct SweepAxis {
    const Setting* setting = nullptr;
    std::vector<Value> values;
    std::vector<std::string> typed; ///< The same values, as results name them.

    [[nodiscard]] std::size_t size() const { return values.size(); }
    /// Its values are not sizes, as strategies are not, so none lies between two others.
    [[nodiscard]] bool isChoice() const;
    [[nodiscard]] Message display(std::size_t index) const {
        return setting->display(values.at(index));
    }
};

/// An index on each axis.
using GridPoint = std::vector<std::size_t>;

/// Reads "lock.lease=200ms,400ms,1s". Throws Error.
SweepAxis parseListAxis(std::string_view text);
/// Reads "lock.lease=100ms..3s", or a list such as "strategy=mutex,logical". Throws Error.
SweepAxis parseRangeAxis(std::string_view text);
/// Up to 65 round values, by equal factors if the range is wide and by equal steps if not.
/// Throws Error unless the ends are two sizes in rising order.
SweepAxis rangeAxis(const Setting& setting, const Value& low, const Value& high);

/// Every combination of these indices, the last axis changing fastest.
std::vector<GridPoint> combinationsOf(const std::vector<std::vector<std::size_t>>& indices);

} // namespace cachestorm
