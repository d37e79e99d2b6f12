#include "core/strategies/strategy.h"

#include "core/strategies/local_cache.h"

namespace cachestorm {
namespace {

std::unique_ptr<Application> makeNamedStrategy(Node& node, SharedByNodes& shared) {
    switch (node.app().settings.strategy) {
    case StrategyKind::Mutex:
        return makeMutex(node, shared);
    case StrategyKind::Logical:
        return makeLogical(node, shared);
    case StrategyKind::Refresh:
        return makeRefresh(node, shared);
    case StrategyKind::Xfetch:
        return makeXFetch(node, shared);
    case StrategyKind::Counter:
        return makeCounter(node, shared);
    case StrategyKind::None:
        break;
    }
    return std::make_unique<Strategy>(node, shared);
}

} // namespace

std::unique_ptr<Application> makeStrategy(Node& node, SharedByNodes& shared) {
    std::unique_ptr<Application> strategy = makeNamedStrategy(node, shared);
    if (node.app().settings.hasLocalCache()) {
        return withLocalCache(node, std::move(strategy));
    }
    return strategy;
}

Task<Answer> Strategy::serve(Job& job) {
    const Cached cached = co_await m_read.first(job);
    if (cached.answers()) {
        co_return ReadStage::answerFrom(job, cached, true);
    }
    co_return co_await onMiss(job, cached);
}

Task<Answer> Strategy::onMiss(Job& job, Cached cached) {
    ReadStage::goOn(job);
    job.app().recorder.count(Counter::CacheMisses);
    if (cached.state == Cached::State::Error) {
        co_return co_await withoutRedis(job);
    }
    co_await job.reach(Step::Missed);
    const QueryReason reason = cached.answers() ? QueryReason::EarlyReload : QueryReason::Miss;
    if (job.settings().app.merge) {
        co_return co_await m_flights.share(job, recover(job, reason));
    }
    co_return co_await recover(job, reason);
}

Task<Answer> Strategy::recover(Job& job, QueryReason reason) {
    return loadAndStore(job, reason);
}

Task<> Strategy::store(Job& job, Loaded loaded, std::int64_t fence) {
    return fill(job, m_shared, loaded, fence);
}

Task<Answer> Strategy::withoutRedis(Job& job) {
    Loaded loaded{unanswered(UnansweredReason::RedisError)};
    // Background work has nobody to answer, and nowhere to put what it would load.
    if (job.settings().app.onRedisError == OnRedisError::Database &&
        job.kind == Job::Kind::Request) {
        loaded = co_await m_load.load(job, QueryReason::RedisError);
    }
    co_return loaded.answer;
}

Task<Answer> Strategy::loadAndStore(Job& job, QueryReason reason) {
    const Loaded loaded = co_await m_load.load(job, reason);
    co_await store(job, loaded, 0);
    co_return loaded.answer;
}

} // namespace cachestorm
