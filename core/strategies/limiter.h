#pragma once

#include "core/locks/lock.h"

namespace cachestorm {

/// Admits so many queries in each one-second window, over all nodes.
class Limiter {
public:
    /// Call only with `limiter.rate` above 0.
    Task<Attempt> admit(Job& job);

private:
    bool admitLocally(const Job& job);

    std::int64_t m_window = -1;
    std::int64_t m_admitted = 0;
};

} // namespace cachestorm
