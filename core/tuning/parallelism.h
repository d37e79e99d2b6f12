#pragma once

#include "core/analysis/analysis.h"
#include "core/tuning/plan.h"

namespace cachestorm {

/// How many runs the machine can take side by side. On the virtual clock that is one a core. In
/// real time it is a guess from their load, raised while runs
/// start their requests on time and cut when one is disturbed.
class Parallelism {
public:
    Parallelism(const StudyPlan& plan, unsigned cores);

    [[nodiscard]] int limit() const { return static_cast<int>(m_limit); }
    /// `runsAtOnce` is the most runs that there were at once during this one, itself included.
    void noteSound(int runsAtOnce, Duration lag);
    void noteDisturbed(int runsAtOnce);

private:
    double m_limit;
    double m_ceiling;
};

/// Waiters that take a lock one after another pass every delay on to all behind them, so a lag far
/// too small to disturb a run can add seconds to the last of them. True if that may have happened.
bool feltTheCrowd(const Metrics& metrics);

/// How long after the last run this one should start. Runs that start together also launch their
/// servers, meet their bursts and drain their queues together.
Duration spacingBefore(const std::vector<Variant>& variants);

} // namespace cachestorm
