#include "core/runtime/semaphore.h"

namespace cachestorm {

bool Semaphore::tryAcquire() {
    if (m_permits <= 0) {
        return false;
    }
    --m_permits;
    return true;
}

Task<bool> Semaphore::acquire(Fiber& fiber, Loop& loop, Time deadline) {
    if (tryAcquire()) {
        co_return true;
    }
    // Waiters that gave up are removed here too, or they would pile up while nobody releases.
    while (!m_waiters.empty() && !m_waiters.front().pending()) {
        m_waiters.pop_front();
    }
    m_waiters.push_back(fiber.waker());
    fiber.giveUpAt(loop, deadline);
    co_return co_await fiber.suspend();
}

void Semaphore::release() {
    add(1);
}

void Semaphore::add(std::int64_t permits) {
    m_permits += permits;
    while (m_permits > 0 && !m_waiters.empty()) {
        if (m_waiters.front().wake()) {
            --m_permits;
        }
        m_waiters.pop_front();
    }
}

} // namespace cachestorm
