#include "core/strategies/strategy.h"

namespace cachestorm {
namespace {

std::unique_ptr<Program> makeNone(Node& node, Commons& commons) {
    return std::make_unique<Strategy>(node, commons);
}

} // namespace

std::unique_ptr<Program> makeStrategy(Node& node, Commons& commons) {
    // In the order of StrategyKind.
    static constexpr std::array makers{makeNone,    makeMutex,  makeLogical,
                                       makeRefresh, makeXFetch, makeCounter};
    return makers.at(raw(node.environment().settings.strategy))(node, commons);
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
    job.environment().recorder.count(Counter::CacheMisses);
    if (cached.state == Cached::State::Error) {
        co_return co_await withoutRedis(job);
    }
    co_await job.reach(Step::Missed);
    if (job.settings().app.merge) {
        co_return co_await m_flights.share(job, recover(job));
    }
    co_return co_await recover(job);
}

Task<Answer> Strategy::recover(Job& job) {
    return loadAndStore(job);
}

Task<> Strategy::store(Job& job, Loaded loaded, std::int64_t fence) {
    return fill(job, m_commons, loaded, fence);
}

Task<Answer> Strategy::withoutRedis(Job& job) {
    Loaded loaded;
    // Background work has nobody to answer, and nowhere to put what it would load.
    if (job.settings().app.onRedisError == OnRedisError::Database &&
        job.kind == Job::Kind::Request) {
        loaded = co_await m_load.load(job, LoadStage::Markers::Skip);
    }
    co_return loaded.answer;
}

Task<Answer> Strategy::loadAndStore(Job& job) {
    const Loaded loaded = co_await m_load.load(job);
    co_await store(job, loaded, 0);
    co_return loaded.answer;
}

} // namespace cachestorm
