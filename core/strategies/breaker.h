#pragma once

#include "core/node/node.h"

namespace cachestorm {

/// One node's circuit breaker.
class Breaker {
public:
    /// Names the state in which a query was let through: results from an earlier one do not count.
    using Pass = std::uint32_t;

    explicit Breaker(Node& node) : m_node(node) {}
    ~Breaker() { close(); }
    Breaker(const Breaker&) = delete;
    Breaker& operator=(const Breaker&) = delete;

    std::optional<Pass> admit();
    void report(Pass pass, bool failed);
    /// The query was not made after all.
    void withdraw(Pass pass);

private:
    void enter(ChangeKind state);
    void close();

    Node& m_node;
    ChangeKind m_state = ChangeKind::BreakerClosed;
    Pass m_pass = 0;
    Time m_since{};
    bool m_probeOut = false;
    std::deque<bool> m_failed;
    std::int64_t m_failures = 0;
};

} // namespace cachestorm
