#pragma once

#include "core/runtime/loop.h"

#include <cstdint>
#include <map>

namespace cachestorm {

/// Runs all of its n tasks at once. While n is above the capacity, each runs at (capacity / n)² of
/// its speed, so that the more there is to do, the less gets done.
class SharedProcessor {
public:
    explicit SharedProcessor(Loop& loop) : m_loop(loop) {}

    /// Zero means no limit.
    void setCapacity(std::int64_t capacity);
    /// `work` is how long it would take at full speed.
    void add(Duration work, Loop::Callback done);

    /// Of each task, as a share of its full speed.
    [[nodiscard]] double speed() const;

private:
    void catchUp();
    void setAlarm();
    void finishDue();

    Loop& m_loop;
    std::int64_t m_capacity = 0;
    /// Microseconds of work that a task would have had by `m_updated`, had it always been there.
    double m_progress = 0;
    Time m_updated{};
    Time m_alarm = never;
    std::multimap<double, Loop::Callback> m_tasks; ///< By the progress at which each ends.
};

} // namespace cachestorm
