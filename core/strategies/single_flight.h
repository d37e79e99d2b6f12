#pragma once

#include "core/node/job.h"

#include <unordered_map>

namespace cachestorm {

/// Singleflight: concurrent misses of one key on one node share one attempt.
class SingleFlight {
public:
    /// Runs `attempt`, or waits for the one under way and gives its answer.
    Task<Answer> share(Job& job, Task<Answer> attempt);

private:
    struct Flight {
        std::vector<Waker> followers;
        Answer answer;
    };

    std::unordered_map<KeyId, std::shared_ptr<Flight>> m_flights;
};

} // namespace cachestorm
