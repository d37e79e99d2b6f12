#include "core/strategies/read_stage.h"

#include "core/node/known_script.h"

#include <cassert>

namespace cachestorm {
namespace {

std::string errorMarkerOf(const Job& job) {
    const Keys& keys = job.app().keys;
    return keys.beside("error", keys.value(job.key));
}

void traceFirstRead(Job& job) {
    job.trace.begin(Step::ReadCache, job.lastRead, job.app().keys.get(job.key));
    job.trace.end(job.now(), job.lastReply());
}

} // namespace

ReadStage::FirstRead ReadStage::first(Job& job) {
    if (m_shared.bloom) {
        const bool known = m_shared.bloom->mayContain(job.key);
        if (job.trace.kept()) {
            job.trace.add(Step::CheckBloom, job.now(), job.now(), {}, known ? "true" : "false");
        }
        if (!known) {
            job.app().recorder.count(Counter::BloomRefused);
            return {*this, job, true};
        }
    }
    job.lastRead = job.now();
    job.askQuietly(job.app().keys.get(job.key));
    return {*this, job, false};
}

Cached ReadStage::takeFirstReply(Job& job) {
    if (job.trace.kept()) {
        traceFirstRead(job);
    }
    return interpret(job.key, job.lastReply());
}

void ReadStage::goOn(Job& job) {
    if (!job.trace.kept()) {
        job.sampleMiss();
        traceFirstRead(job);
    }
}

Task<Cached> ReadStage::again(Job& job, Step step) {
    job.lastRead = job.now();
    const Reply& reply = co_await job.ask(step, job.app().keys.get(job.key));
    Cached cached = interpret(job.key, reply);
    if (cached.state == Cached::State::Miss) {
        const bool failing = co_await isFailing(job);
        cached.state = failing ? Cached::State::Failing : Cached::State::Miss;
    }
    co_return cached;
}

Cached ReadStage::interpret(KeyId key, const Reply& reply) {
    if (reply.kind == Reply::Kind::Text) {
        return m_shared.decoder.decode(key, reply.text);
    }
    return {reply.failed() ? Cached::State::Error : Cached::State::Miss};
}

Task<bool> ReadStage::isFailing(Job& job) {
    if (job.settings().cache.errorTtl == Duration::zero()) {
        co_return false;
    }
    const Command exists = Command::of("EXISTS", errorMarkerOf(job));
    const Reply& reply = co_await job.ask(Step::CheckErrorMarker, exists);
    co_return isAffirmative(reply);
}

Task<> ReadStage::markFailing(Job& job) {
    const Command set = Command::of("SET", errorMarkerOf(job), "1", "PX",
                                    millisecondsWord(job.settings().cache.errorTtl));
    co_await job.ask(Step::SetErrorMarker, set);
}

Answer ReadStage::answerFrom(const Job& job, const Cached& cached, bool firstRead) {
    switch (cached.state) {
    case Cached::State::Row:
        return {Outcome::Served, firstRead, cached.version,
                cached.expireAt != 0 && job.settings().strategyTraits().servesExpired()
                    ? cached.expireAt
                    : 0};
    case Cached::State::NoRow:
        return {Outcome::NotFound, firstRead};
    case Cached::State::Filtered:
        return {Outcome::NotFound};
    case Cached::State::Failing:
        return unanswered(UnansweredReason::ErrorMarker);
    case Cached::State::Miss:
    case Cached::State::Error:
        break;
    }
    assert(cached.state == Cached::State::Error);
    return unanswered(UnansweredReason::RedisError);
}

} // namespace cachestorm
