#pragma once

#include "core/locks/lock_state.h"
#include "core/node/waiting.h"

#include <optional>

namespace cachestorm {

/// How long, and how often, one request may still try for a lock. The request counts as waiting
/// from its first refusal until the wait ends or this object is destroyed.
class LockWait {
public:
    LockWait(Job& job, Duration limit) : m_job(job), m_deadline(job.now() + limit) {}

    [[nodiscard]] Time deadline() const { return m_deadline; }
    /// After a refusal. False if there is no time left to wait.
    bool begin();
    void end() { m_waiting.reset(); }
    /// Sleeps until the next try. False, at once, if there is to be none.
    Task<bool> sleep();

private:
    Job& m_job;
    Time m_deadline;
    std::int64_t m_retries = 0;
    std::optional<Waiting> m_waiting;
};

} // namespace cachestorm
