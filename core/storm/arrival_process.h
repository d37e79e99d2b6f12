#pragma once

#include "core/runtime/random.h"
#include "core/scenario/settings.h"

namespace cachestorm {

/// Points in time at a rate that may change: evenly spaced from time zero, or Poisson.
class ArrivalProcess {
public:
    ArrivalProcess(double rate, Arrivals arrivals, Random random);

    [[nodiscard]] Time next() const { return m_next; }
    void advance();
    void setRate(double rate, Time at);
    /// Drops the points before `time`.
    void skipTo(Time time);

private:
    void place();

    double m_rate;
    bool m_even;
    Random m_random;
    Time m_base{};
    double m_position = 0; ///< Of the next point, in mean gaps since the base.
    Time m_next{};
};

} // namespace cachestorm
