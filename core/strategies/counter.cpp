#include "core/strategies/locking_strategy.h"

namespace cachestorm {
namespace {

/// No cache: lock, query the row, write it back plus one, unlock. A broken lock loses updates.
class LockedCounter final : public LockingStrategy {
public:
    using LockingStrategy::LockingStrategy;

    Task<Answer> serve(Job& job) override {
        job.sampleMiss();
        const LockHandle handle = m_lock->handleFor(job);
        Answer answer = co_await increment(job, handle.state());
        co_await m_lock->unlockForRefusals(job, handle.state());
        answer.version = 0; // It answers with its own write, which cannot be stale.
        co_return answer;
    }

private:
    Task<Answer> increment(Job& job, LockState& lock) {
        const Attempt attempt = co_await m_lock->acquire(job, lock, job.settings().lock.wait);
        if (attempt == Attempt::Error) {
            co_return co_await withoutRedis(job);
        }
        if (attempt == Attempt::Refused) {
            co_return co_await withoutLock(job);
        }
        const Loaded loaded = co_await loadUnderLock(job, lock);
        co_await storeAndUnlock(job, lock, loaded);
        co_return loaded.answer;
    }

    Task<Answer> withoutRedis(Job& job) override {
        if (job.settings().app.onRedisError == OnRedisError::Fail) {
            co_return unanswered(UnansweredReason::RedisError);
        }
        co_return co_await loadAndStore(job, QueryReason::RedisError);
    }

    Task<> store(Job& job, Loaded loaded, std::int64_t /*fence*/) override {
        if (loaded.answer.outcome == Outcome::Served) {
            co_await job.writeBack(loaded.answer.version + 1);
            co_await job.reach(Step::Filled);
        }
    }
};

} // namespace

std::unique_ptr<Application> makeCounter(Node& node, SharedByNodes& shared) {
    return std::make_unique<LockedCounter>(node, shared);
}

} // namespace cachestorm
