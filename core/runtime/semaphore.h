#pragma once

#include "core/runtime/fiber.h"
#include "core/runtime/task.h"

#include <list>

namespace cachestorm {

/// Permits handed to waiting fibers in order of arrival.
class Semaphore {
public:
    explicit Semaphore(std::int64_t permits = 0) : m_permits(permits) {}

    bool tryAcquire();
    /// False if the deadline came first.
    Task<bool> acquire(Fiber& fiber, Loop& loop, Time deadline);
    void release();
    /// Permits taken away while in use are kept back as they return.
    void add(std::int64_t permits);

    [[nodiscard]] std::int64_t available() const { return m_permits; }

private:
    std::int64_t m_permits;
    std::list<Waker> m_waiters;
};

} // namespace cachestorm
