#include "core/node/triggers.h"

#include "core/node/lab.h"

namespace cachestorm {

void Triggers::arm(Step step, NodeId node, Effect effect) {
    m_armed.push_back({step, node, std::move(effect)});
}

bool Triggers::fireArmed(Step step, Job& job) {
    const auto staysArmed = [&](const Armed& armed) {
        return armed.step != step || (armed.node != NodeId::None && armed.node != job.node->id());
    };
    if (std::ranges::all_of(m_armed, staysArmed)) {
        return false;
    }
    const auto firing = std::ranges::stable_partition(m_armed, staysArmed);
    const std::vector<Armed> fired(firing.begin(), firing.end());
    m_armed.erase(firing.begin(), firing.end());

    job.trace.keep();
    job.trace.add(step, job.now(), job.now());
    // A crash must not destroy the coroutine while it runs, and its node must do nothing meanwhile.
    job.node->pause();
    job.app().loop.defer([fired, &job, &node = *job.node, wait = job.waker()] {
        const auto unsettled = std::make_shared<std::size_t>(fired.size());
        for (const Armed& armed : fired) {
            armed.effect(job, [unsettled, wait] {
                if (--*unsettled == 0) {
                    wait.wake();
                }
            });
        }
        node.resume();
    });
    return true;
}

} // namespace cachestorm
