#include "core/strategies/load_stage.h"

#include "core/runtime/on_exit.h"
#include "core/strategies/read_stage.h"

namespace cachestorm {
namespace {

Task<bool> awaitConnection(Job& job) {
    Environment& environment = job.environment();
    environment.recorder.adjust(Gauge::AwaitingConnection, 1);
    const OnExit done([&] { environment.recorder.adjust(Gauge::AwaitingConnection, -1); });
    job.trail.begin(Step::AwaitConnection, job.now());
    const bool got = co_await job.node->connections().acquire(
        job, environment.loop, job.now() + job.settings().database.poolTimeout);
    job.trail.end(job.now(), got ? "" : "timeout");
    co_return got;
}

Loaded unloaded(Outcome outcome) {
    return {{outcome}};
}

} // namespace

Task<Loaded> LoadStage::load(Job& job, Markers markers) {
    const Settings& settings = job.settings();
    Recorder& recorder = job.environment().recorder;
    const Time start = job.now();
    const bool remembers = markers == Markers::Use && settings.cache.errorTtl > Duration::zero();
    if (remembers) {
        const bool failing = co_await ReadStage::isFailing(job);
        if (failing) {
            co_return unloaded(Outcome::Degraded);
        }
    }

    if (settings.limiter.rate > 0) {
        const Attempt admission = co_await m_limiter.admit(job);
        if (admission == Attempt::Refused) {
            recorder.count(Counter::LimiterRefused);
            co_return unloaded(Outcome::Degraded);
        }
        if (admission == Attempt::Error && settings.app.onRedisError == OnRedisError::Fail) {
            co_return unloaded(Outcome::Failed);
        }
    }

    const std::optional<Breaker::Pass> pass = m_breaker.admit();
    if (settings.breaker.enabled) {
        job.trail.add(Step::CheckBreaker, job.now(), job.now(), {}, pass ? "true" : "false");
    }
    if (!pass) {
        recorder.count(Counter::BreakerRefused);
        co_return unloaded(Outcome::Degraded);
    }

    Loaded loaded;
    loaded.answer = co_await queryThroughPool(job, remembers);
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

Task<Answer> LoadStage::queryThroughPool(Job& job, bool heedMarker) {
    Semaphore& pool = job.node->connections();
    Answer answer;
    if (!pool.tryAcquire()) {
        const bool got = co_await awaitConnection(job);
        if (!got) {
            co_return answer;
        }
        // The query that freed this connection may be the one that failed.
        if (heedMarker) {
            const bool failing = co_await ReadStage::isFailing(job);
            answer.outcome = failing ? Outcome::Degraded : answer.outcome;
        }
    }
    if (answer.outcome != Outcome::Degraded) {
        const QueryResult result = co_await job.environment().queries.read(job);
        if (result.kind != QueryResult::Kind::Error) {
            answer.outcome =
                result.kind == QueryResult::Kind::Row ? Outcome::Served : Outcome::NotFound;
            answer.version = result.version;
        } else if (heedMarker) {
            co_await ReadStage::markFailing(job);
        }
    }
    pool.release();
    co_return answer;
}

} // namespace cachestorm
