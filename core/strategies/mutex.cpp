#include "core/strategies/mutex.h"

namespace cachestorm {

Task<Answer> Mutex::recover(Job& job, QueryReason /*reason*/) {
    const bool failedLately = co_await ReadStage::isFailing(job);
    if (failedLately) {
        co_return unanswered(UnansweredReason::ErrorMarker);
    }

    // Try the lock. While somebody else has it, sleep and read the cache again.
    const Hold hold = m_lock->claim(job);
    LockWait wait(job, job.settings().lock.wait);
    while (true) {
        const Attempt attempt = co_await m_lock->tryLock(job, hold.claim(), wait);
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
        co_await m_lock->release(job, hold.claim());
        co_return co_await answerWith(job, cached);
    }

    const Loaded loaded = co_await loadUnderLock(job, hold.claim());
    co_await storeAndUnlock(job, hold.claim(), loaded);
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

std::unique_ptr<Program> makeMutex(Node& node, Commons& commons) {
    return std::make_unique<Mutex>(node, commons);
}

} // namespace cachestorm
