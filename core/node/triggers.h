#pragma once

#include "core/node/job.h"

namespace cachestorm {

/// Events that wait for a request to reach a step.
class Triggers {
public:
    /// Calls `done` once it has taken effect. The job is suspended, and may be destroyed.
    using Effect = std::function<void(Job& job, Loop::Callback done)>;

    /// Fires once, for the first job there: on `node`, or with None on any.
    void arm(Step step, NodeId node, Effect effect);
    /// True if the job must suspend; it is woken when the effects are in place.
    bool fire(Step step, Job& job) { return !m_armed.empty() && fireArmed(step, job); }

private:
    struct Armed {
        Step step;
        NodeId node;
        Effect effect;
    };

    bool fireArmed(Step step, Job& job);

    std::vector<Armed> m_armed;
};

} // namespace cachestorm
