#include "core/strategies/locking_strategy.h"

namespace cachestorm {

Task<Loaded> LockingStrategy::loadUnderLock(Job& job, LockState& state) {
    const Settings& settings = job.settings();
    if (!settings.app.nested) {
        co_return co_await m_load.load(job, QueryReason::Miss);
    }
    const LockHandle again = m_lock->handleFor(job);
    const Attempt attempt = co_await m_lock->reenter(job, state, again.state());
    if (attempt == Attempt::Refused && settings.lock.onTimeout == OnLockTimeout::Degrade) {
        co_return Loaded{unanswered(UnansweredReason::LockWaitEnded)};
    }
    if (attempt == Attempt::Error && settings.app.onRedisError == OnRedisError::Fail) {
        co_return Loaded{unanswered(UnansweredReason::RedisError)};
    }
    const Loaded loaded = co_await m_load.load(job, QueryReason::Miss);
    if (attempt == Attempt::Granted) {
        co_await m_lock->leave(job, state, again.state());
    }
    co_return loaded;
}

Task<> LockingStrategy::storeAndUnlock(Job& job, LockState& state, Loaded loaded) {
    const Settings::Lock& settings = job.settings().lock;
    if (loaded.answer.outcome == Outcome::Failed && !settings.releaseOnError) {
        co_return;
    }
    if (settings.coversFill) {
        co_await store(job, loaded, state.fence);
        co_await m_lock->release(job, state);
    } else {
        co_await m_lock->release(job, state);
        co_await store(job, loaded, state.fence);
    }
}

Task<Answer> LockingStrategy::withoutLock(Job& job) {
    if (job.settings().lock.onTimeout == OnLockTimeout::Database) {
        co_return co_await loadAndStore(job, QueryReason::LockWaitEnded);
    }
    co_return unanswered(UnansweredReason::LockWaitEnded);
}

} // namespace cachestorm
