#include "core/strategies/read_stage.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

std::string errorMarkerOf(const Job& job) {
    const Keys& keys = job.environment().keys;
    return keys.beside("error", keys.value(job.key));
}

void traceFirstRead(Job& job) {
    job.trail.add(Step::ReadCache, job.firstRead, job.now(), job.environment().keys.get(job.key),
                  job.lastReply().describe());
}

} // namespace

ReadStage::FirstRead ReadStage::first(Job& job) {
    if (m_commons.bloom) {
        const bool known = m_commons.bloom->mayContain(job.key);
        if (job.trail.kept()) {
            job.trail.add(Step::CheckBloom, job.now(), job.now(), {}, known ? "true" : "false");
        }
        if (!known) {
            job.environment().recorder.count(Counter::BloomRefused);
            return {*this, job, true};
        }
    }
    job.firstRead = job.now();
    job.askQuietly(job.environment().keys.get(job.key));
    return {*this, job, false};
}

Cached ReadStage::takeFirstReply(Job& job) {
    if (job.trail.kept()) {
        traceFirstRead(job);
    }
    return interpret(job.key, job.lastReply());
}

void ReadStage::goOn(Job& job) {
    if (!job.trail.kept()) {
        job.environment().jobs.sampleMiss(job);
        traceFirstRead(job);
    }
    job.firstRead = job.now();
}

Task<Cached> ReadStage::again(Job& job, Step step) {
    const Reply& reply = co_await job.ask(step, job.environment().keys.get(job.key));
    Cached cached = interpret(job.key, reply);
    if (cached.state == Cached::State::Miss && job.settings().cache.errorTtl > Duration::zero()) {
        const bool failing = co_await isFailing(job);
        cached.state = failing ? Cached::State::Failing : Cached::State::Miss;
    }
    co_return cached;
}

Cached ReadStage::interpret(KeyId key, const Reply& reply) {
    if (reply.kind == Reply::Kind::Text) {
        return m_commons.decoder.decode(key, reply.text);
    }
    return {reply.failed() ? Cached::State::Error : Cached::State::Miss};
}

Task<bool> ReadStage::isFailing(Job& job) {
    const Command exists = Command::of("EXISTS", errorMarkerOf(job));
    const Reply& reply = co_await job.ask(Step::ReadAgain, exists);
    co_return isAffirmative(reply);
}

Task<> ReadStage::markFailing(Job& job) {
    const Command set = Command::of("SET", errorMarkerOf(job), "1", "PX",
                                    millisecondsWord(job.settings().cache.errorTtl));
    co_await job.ask(Step::Fill, set);
}

Answer ReadStage::answerFrom(const Job& job, const Cached& cached, bool firstRead) {
    switch (cached.state) {
    case Cached::State::Row:
        return {Outcome::Served,
                job.settings().strategy == StrategyKind::Logical &&
                    job.environment().unixMs(job.now()) >= cached.expireAt,
                firstRead, cached.version};
    case Cached::State::NoRow:
        return {Outcome::NotFound, false, firstRead};
    case Cached::State::Filtered:
        return {Outcome::NotFound};
    case Cached::State::Failing:
        return {Outcome::Degraded};
    default:
        return {Outcome::Failed};
    }
}

} // namespace cachestorm
