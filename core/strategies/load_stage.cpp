#include "core/strategies/load_stage.h"

#include "core/runtime/on_exit.h"
#include "core/strategies/read_stage.h"

namespace cachestorm {
namespace {

Task<bool> awaitConnection(Job& job) {
    AppContext& app = job.app();
    app.recorder.adjust(Gauge::AwaitingConnection, 1);
    const OnExit done([&] { app.recorder.adjust(Gauge::AwaitingConnection, -1); });
    job.trace.begin(Step::AwaitConnection, job.now());
    const bool got = co_await job.node->connections().acquire(
        job, app.loop, job.now() + job.settings().database.poolTimeout);
    job.trace.end(job.now(), got ? "" : "timeout");
    co_return got;
}

Task<Answer> queryThroughPool(Job& job, QueryReason reason, bool heedMarker) {
    Semaphore& pool = job.node->connections();
    bool failing = false;
    if (!pool.tryAcquire()) {
        const bool got = co_await awaitConnection(job);
        if (!got) {
            co_return unanswered(UnansweredReason::PoolTimedOut);
        }
        // The query that freed this connection may be the one that failed.
        if (heedMarker) {
            failing = co_await ReadStage::isFailing(job);
        }
    }
    Answer answer = unanswered(UnansweredReason::ErrorMarker);
    if (!failing) {
        answer = co_await job.query(reason);
        if (heedMarker && !isAnswered(answer.outcome)) {
            co_await ReadStage::markFailing(job);
        }
    }
    pool.release();
    co_return answer;
}

Loaded unloaded(UnansweredReason reason) {
    return {unanswered(reason)};
}

} // namespace

Task<Loaded> LoadStage::load(Job& job, QueryReason reason) {
    const Settings& settings = job.settings();
    Recorder& recorder = job.app().recorder;
    const Time start = job.now();
    const bool remembers =
        reason != QueryReason::RedisError && settings.cache.errorTtl > Duration::zero();
    if (remembers) {
        const bool failing = co_await ReadStage::isFailing(job);
        if (failing) {
            co_return unloaded(UnansweredReason::ErrorMarker);
        }
    }

    if (settings.limiter.rate > 0) {
        const Attempt admission = co_await m_limiter.admit(job);
        if (admission == Attempt::Refused) {
            recorder.count(Counter::LimiterRefused);
            co_return unloaded(UnansweredReason::Limiter);
        }
        if (admission == Attempt::Error && settings.app.onRedisError == OnRedisError::Fail) {
            co_return unloaded(UnansweredReason::RedisError);
        }
    }

    const std::optional<Breaker::Pass> pass = m_breaker.admit();
    if (settings.breaker.enabled) {
        job.trace.add(Step::CheckBreaker, job.now(), job.now(), {}, pass ? "true" : "false");
    }
    if (!pass) {
        recorder.count(Counter::BreakerRefused);
        co_return unloaded(UnansweredReason::Breaker);
    }

    Loaded loaded;
    loaded.answer = co_await queryThroughPool(job, reason, remembers);
    loaded.took = job.now() - start;
    if (loaded.answer.outcome == Outcome::Degraded) {
        m_breaker.withdraw(*pass);
    } else {
        m_breaker.report(*pass, !loaded.succeeded());
    }
    if (loaded.succeeded()) {
        co_await job.reach(Step::Loaded);
    }
    co_return loaded;
}

} // namespace cachestorm
