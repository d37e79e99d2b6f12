#include "core/service/service_steps.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <utility>

namespace cachestorm {

ServiceSteps::ServiceSteps(Loop& loop, Recogniser& recogniser, RedisProxy& proxy, Step load)
    : m_loop(loop), m_proxy(proxy), m_load(load) {
    recogniser.onStep([this](const SeenStep& seen) { take(seen); });
}

void ServiceSteps::arm(std::vector<Step> steps, NodeId node, Effect effect) {
    m_armed.push_back({std::move(steps), node, std::move(effect)});
    m_proxy.setSynchronous(true);
}

void ServiceSteps::disarmAll() {
    m_armed.clear();
    m_proxy.setSynchronous(false);
}

void ServiceSteps::take(const SeenStep& seen) {
    if (seen.step == Step::Missed) {
        m_keys[{seen.node, seen.key}].lastMiss = m_loop.now();
    }
    if (m_armed.empty() && seen.step != m_load) {
        return;
    }
    const auto held = std::make_shared<std::optional<bool>>();
    reach(seen, [this, held, node = seen.node] {
        if (std::exchange(*held, false).value_or(false)) {
            reconnect(node);
        }
    });
    if (!held->has_value()) {
        *held = true;
        cutOff(seen.node);
    }
}

void ServiceSteps::reach(const SeenStep& seen, const Loop::Callback& done) {
    if (seen.step == m_load) {
        ++m_keys[{seen.node, seen.key}].loads;
    }
    const auto firing = std::ranges::stable_partition(m_armed, [&](const Armed& armed) {
        return std::ranges::count(armed.steps, seen.step) == 0 ||
               (armed.node != NodeId::None && armed.node != seen.node);
    });
    const std::vector<Armed> fired(firing.begin(), firing.end());
    m_armed.erase(firing.begin(), firing.end());
    if (fired.empty()) {
        done();
        return;
    }
    const auto unsettled = std::make_shared<std::size_t>(fired.size());
    for (const Armed& armed : fired) {
        armed.effect(seen, [unsettled, done] {
            if (--*unsettled == 0) {
                done();
            }
        });
    }
    m_proxy.setSynchronous(!m_armed.empty());
}

std::optional<Time> ServiceSteps::lastMiss(NodeId node, KeyId key) const {
    const auto found = m_keys.find({node, key});
    return found == m_keys.end() ? std::nullopt : found->second.lastMiss;
}

bool ServiceSteps::takeLoad(NodeId node, KeyId key) {
    std::uint32_t& loads = m_keys[{node, key}].loads;
    return std::exchange(loads, loads > 0 ? loads - 1 : 0) > 0;
}

void ServiceSteps::cutOff(NodeId node) {
    if (m_cuts[node]++ == 0) {
        m_proxy.hold(node, true);
    }
}

void ServiceSteps::reconnect(NodeId node) {
    assert(m_cuts[node] > 0);
    if (--m_cuts[node] == 0) {
        m_proxy.hold(node, false);
    }
}

} // namespace cachestorm
