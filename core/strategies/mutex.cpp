#include "core/strategies/mutex.h"

namespace cachestorm {

Task<Answer> Mutex::recover(Job& job, QueryReason /*reason*/) {
    const bool failedLately = co_await ReadStage::isFailing(job);
    if (failedLately) {
        co_return unanswered(UnansweredReason::ErrorMarker);
    }

    const LockHandle handle = m_lock->handleFor(job);
    const Answer answer = co_await lockAndLoad(job, handle.state());
    co_await m_lock->unlockForRefusals(job, handle.state());
    co_return answer;
}

Task<Answer> Mutex::lockAndLoad(Job& job, LockState& lock) {
    // Try the lock. While somebody else has it, sleep and read the cache again.
    LockWait wait(job, job.settings().lock.wait);
    while (true) {
        const Attempt attempt = co_await m_lock->tryLock(job, lock, wait);
        if (attempt == Attempt::Granted) {
            break;
        }
        if (attempt == Attempt::Error) {
            co_return co_await withoutRedis(job);
        }
        const bool retries = co_await wait.sleep();
        if (!retries) {
            co_return co_await withoutLock(job);
        }
        const Cached cached = co_await m_read.again(job, Step::ReadAgain);
        if (cached.state != Cached::State::Miss) {
            wait.end();
            co_return co_await answerWith(job, cached);
        }
    }

    // The last holder may have filled the cache between this request's miss and its grant.
    const Cached cached = co_await doubleCheck(job);
    if (cached.state != Cached::State::Miss) {
        co_await m_lock->release(job, lock);
        co_return co_await answerWith(job, cached);
    }

    const Loaded loaded = co_await loadUnderLock(job, lock);
    co_await storeAndUnlock(job, lock, loaded);
    co_return loaded.answer;
}

Task<Cached> Mutex::doubleCheck(Job& job) {
    if (!job.settings().lock.doubleCheck) {
        co_return Cached{Cached::State::Miss};
    }
    co_return co_await m_read.again(job, Step::DoubleCheck);
}

Task<Answer> Mutex::answerWith(Job& job, Cached cached) {
    if (cached.state == Cached::State::Error) {
        co_return co_await withoutRedis(job);
    }
    co_return ReadStage::answerFrom(job, cached, false);
}

std::unique_ptr<Application> makeMutex(Node& node, SharedByNodes& shared) {
    return std::make_unique<Mutex>(node, shared);
}

} // namespace cachestorm
