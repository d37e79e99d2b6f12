#pragma once

#include <chrono>
#include <sched.h>
#include <vector>

namespace cachestorm {

/// Keeps the calling thread and its servers on one processor core until it is destroyed. In lock
/// step only one of them works at a time, and waking another core costs more than a command.
class SharedCore {
public:
    SharedCore();
    ~SharedCore();
    SharedCore(const SharedCore&) = delete;
    SharedCore& operator=(const SharedCore&) = delete;

    void addServer(int process) { m_servers.push_back(process); }
    /// Before each wait for a server. Now and then it lets the system choose the core anew, so
    /// that no run stays on a busy one.
    void step();

private:
    void confineTo(const cpu_set_t& cores) const;

    cpu_set_t m_allowed{};
    std::vector<int> m_servers;
    unsigned m_steps = 0;
    bool m_pinned = false;
    bool m_everPinned = false;
    std::chrono::steady_clock::time_point m_pinnedUntil;
};

} // namespace cachestorm
