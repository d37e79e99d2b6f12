#pragma once

#include "core/history/history.h"

namespace cachestorm {

/// Amounts noted in time order, summed over any range.
class RunningTotal {
public:
    void add(Time at, std::int64_t amount = 1) {
        m_totals.push(totalOf(m_totals.size()) + static_cast<std::uint64_t>(amount));
        m_times.push(static_cast<std::uint64_t>(at.count()));
    }

    [[nodiscard]] std::int64_t sum(TimeRange range = {}) const {
        const std::size_t first = countBefore(range.from);
        return static_cast<std::int64_t>(totalOf(std::max(first, countBefore(range.to))) -
                                         totalOf(first));
    }

private:
    [[nodiscard]] std::uint64_t totalOf(std::size_t count) const {
        return count == 0 ? 0 : m_totals[count - 1];
    }
    [[nodiscard]] std::size_t countBefore(Time at) const {
        std::size_t low = 0;
        for (std::size_t high = m_times.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (static_cast<Time::rep>(m_times[middle]) < at.count()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    Column m_times;
    Column m_totals;
};

} // namespace cachestorm
