#include "core/locks/lock_wait.h"

namespace cachestorm {

bool LockWait::begin() {
    if (m_job.now() >= m_deadline) {
        return false;
    }
    if (!m_waiting) {
        m_waiting.emplace(m_job, lockKeyOf(m_job.key, m_job.settings()));
    }
    return true;
}

Task<bool> LockWait::sleep() {
    const Settings::Lock& settings = m_job.settings().lock;
    const bool mayRetry = m_job.settings().lockTraits().polls() &&
                          (settings.retries == 0 || m_retries < settings.retries);
    if (!mayRetry || !begin()) {
        end();
        co_return false;
    }
    ++m_retries;
    const Duration pause = m_job.app().draw(settings.retry, Draws::LockRetries);
    co_await m_job.sleep(std::min(pause, m_deadline - m_job.now()));
    co_return true;
}

} // namespace cachestorm
