#pragma once

#include "core/tuning/plan.h"

namespace cachestorm {

/// How many runs the machine can take side by side: a guess from their load, raised while runs
/// start their requests on time and cut when one is disturbed.
class Crowding {
public:
    Crowding(const StudyPlan& plan, unsigned cores);

    [[nodiscard]] int limit() const { return static_cast<int>(m_limit); }
    /// `crowd` is the most runs that there were at once during this one, itself included.
    void noteSound(int crowd, Duration lag);
    void noteDisturbed(int crowd);

private:
    double m_limit;
    double m_ceiling;
};

} // namespace cachestorm
