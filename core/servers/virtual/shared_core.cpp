#include "core/servers/virtual/shared_core.h"

namespace cachestorm {
namespace {

/// Enough wake-ups for the system to move a free thread to an idle core.
constexpr unsigned stepsPerLook = 32;
constexpr auto pinnedFor = std::chrono::milliseconds(50);

} // namespace

// A system that refuses any of these calls only makes the run slower.
SharedCore::SharedCore() {
    sched_getaffinity(0, sizeof m_allowed, &m_allowed);
}

SharedCore::~SharedCore() {
    if (m_everPinned) {
        confineTo(m_allowed);
    }
}

void SharedCore::step() {
    if (++m_steps % stepsPerLook != 0 || CPU_COUNT(&m_allowed) < 2) {
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (!m_pinned) {
        cpu_set_t current{};
        CPU_SET(sched_getcpu(), &current);
        confineTo(current);
        m_pinned = m_everPinned = true;
        m_pinnedUntil = now + pinnedFor;
    } else if (now >= m_pinnedUntil) {
        sched_setaffinity(0, sizeof m_allowed, &m_allowed);
        m_pinned = false;
    }
}

void SharedCore::confineTo(const cpu_set_t& cores) const {
    sched_setaffinity(0, sizeof cores, &cores);
    for (const int server : m_servers) {
        sched_setaffinity(server, sizeof cores, &cores);
    }
}

} // namespace cachestorm
