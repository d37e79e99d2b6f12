#pragma once

#include "core/scenario/event.h"
#include "core/service/service_lab.h"

#include <map>

namespace cachestorm {

/// Throws Error (bad input) for an event that cannot be real on this service, with the reason.
void checkServiceEvent(const Event& event, const Service& service);

/// Makes events happen to a real program, and notes them.
class ServiceFaults {
public:
    using Undo = Loop::Callback;
    /// For `burst` and `set`, which act on the traffic. Returns how to undo it, if it lasts.
    using OnTraffic = std::function<Undo(const Event&)>;

    explicit ServiceFaults(ServiceLab& lab, OnTraffic onTraffic = {})
        : m_lab(lab), m_onTraffic(std::move(onTraffic)) {}

    /// Now, whatever its `at`, `step` and `for`. `seen` is the step that set it off, if one did.
    /// Calls `done` once it has taken effect. Returns how to end it, if it lasts.
    Undo begin(
        FiredEvent firedEvent, const std::optional<SeenStep>& seen = {},
        const Loop::Callback& done = [] {});

private:
    Undo act(const Event& event, ServiceNode& node, const Loop::Callback& done);
    void write(NodeId avoided, const Loop::Callback& done);
    Undo drop(const Event& event, NodeId node);
    Undo killRedis();

    ServiceLab& m_lab;
    OnTraffic m_onTraffic;
    std::map<NodeId, int> m_messageLosses;
    int m_kills = 0;
};

} // namespace cachestorm
