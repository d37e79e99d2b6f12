#include "core/strategies/mutex.h"

namespace cachestorm {

std::unique_ptr<Program> makeMutex(Node& node, Commons& commons) {
    return std::make_unique<Mutex>(node, commons);
}

Task<Answer> Mutex::recover(Job& job) {
    if (job.settings().cache.errorTtl > Duration::zero()) {
        const bool failing = co_await ReadStage::isFailing(job);
        if (failing) {
            co_return Answer{Outcome::Degraded};
        }
    }
    Hold hold = m_lock->claim(job);
    Cached cached;
    Task<Attempt> acquiring = m_lock->acquire(job, hold.claim(), job.settings().lock.wait,
                                              [&] { return foundMeanwhile(job, cached); });
    const Attempt attempt = co_await std::move(acquiring);
    if (attempt == Attempt::Granted) {
        co_return co_await loadHolding(job, std::move(hold));
    }
    if (attempt == Attempt::Error) {
        co_return co_await withoutRedis(job);
    }
    if (cached.state != Cached::State::Miss) {
        co_return co_await answerWith(job, cached);
    }
    if (job.settings().lock.onTimeout == OnLockTimeout::Database) {
        co_return co_await loadAndStore(job);
    }
    co_return Answer{Outcome::Degraded};
}

Task<Answer> Mutex::loadHolding(Job& job, Hold hold) {
    const Settings& settings = job.settings();
    LockClaim& claim = hold.claim();
    if (settings.lock.doubleCheck) {
        const Cached cached = co_await lookAgain(job, Step::DoubleCheck);
        if (cached.state != Cached::State::Miss) {
            co_await m_lock->release(job, claim);
            co_return co_await answerWith(job, cached);
        }
    }

    Task<Loaded> loading = settings.app.nested ? loadNested(job, claim) : m_load.load(job);
    const Loaded loaded = co_await std::move(loading);
    if (loaded.answer.outcome == Outcome::Failed && !settings.lock.releaseOnError) {
        co_return loaded.answer;
    }
    if (settings.lock.coversFill) {
        co_await store(job, loaded, claim.fence);
        co_await m_lock->release(job, claim);
    } else {
        co_await m_lock->release(job, claim);
        co_await store(job, loaded, claim.fence);
    }
    co_return loaded.answer;
}

Task<Cached> Mutex::lookAgain(Job& job, Step step) {
    return m_read.again(job, step);
}

Task<bool> Mutex::foundMeanwhile(Job& job, Cached& cached) {
    cached = co_await lookAgain(job, Step::ReadAgain);
    co_return cached.state != Cached::State::Miss;
}

Task<Answer> Mutex::answerWith(Job& job, Cached cached) {
    if (cached.state == Cached::State::Error) {
        co_return co_await withoutRedis(job);
    }
    co_return ReadStage::answerFrom(job, cached, false);
}

Task<Loaded> Mutex::loadNested(Job& job, LockClaim& claim) {
    const Hold again = m_lock->claim(job);
    const Attempt attempt = co_await m_lock->reenter(job, claim, again.claim());
    const Settings& settings = job.settings();
    Loaded loaded;
    if (attempt == Attempt::Refused && settings.lock.onTimeout == OnLockTimeout::Degrade) {
        loaded.answer.outcome = Outcome::Degraded;
    } else if (attempt != Attempt::Error || settings.app.onRedisError == OnRedisError::Database) {
        loaded = co_await m_load.load(job);
    }
    if (attempt == Attempt::Granted) {
        co_await m_lock->leave(job, claim, again.claim());
    }
    co_return loaded;
}

} // namespace cachestorm
