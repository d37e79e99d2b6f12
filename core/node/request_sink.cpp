#include "core/node/request_sink.h"

#include <cassert>

namespace cachestorm {

namespace {

Counter counterOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::Served:
        return Counter::Served;
    case Outcome::NotFound:
        return Counter::NotFound;
    case Outcome::Degraded:
        return Counter::Degraded;
    case Outcome::Failed:
        return Counter::Failed;
    case Outcome::Unfinished:
        break;
    }
    return Counter::Unfinished;
}

} // namespace

void RequestSink::arrive(KeyId key, Time planned, bool fromUser) {
    m_recorder.countAnswer(Answerer::Pending, planned);
    m_recorder.count(Counter::Requests);
    // On the virtual clock an arrival waits only for an event, and that is not the machine's doing.
    m_recorder.time(Timing::Lag, m_loop.isVirtual() ? Duration() : m_recorder.now() - planned);
    ++m_unanswered;
    ask(key, planned, {.arrived = planned, .isUser = fromUser}, false);
}

bool RequestSink::askAgain(KeyId key, Caller caller, bool waited) {
    if (caller.retries++ >= m_traffic.retries) {
        return false;
    }
    ++m_betweenTries;
    m_loop.after(drawRetryDelay(), [this, key, caller, waited] {
        // After a stop there is none.
        if (m_betweenTries > 0) {
            --m_betweenTries;
            const Time now = m_recorder.tick();
            m_recorder.count(Counter::Retries);
            ask(key, now, caller, waited);
        }
    });
    return true;
}

void RequestSink::conclude(Outcome outcome, const Caller& caller) {
    if (outcome == Outcome::Degraded || outcome == Outcome::Failed) {
        m_recorder.countAnswer(outcome == Outcome::Failed ? Answerer::Failure : Answerer::Fallback,
                               caller.arrived);
    }
    m_recorder.count(counterOf(outcome));
    if (outcome != Outcome::Unfinished) {
        m_recorder.time(isAnswered(outcome) ? Timing::Answered : Timing::Refused,
                        m_recorder.now() - caller.arrived);
    }
    assert(m_unanswered > 0);
    --m_unanswered;
    if (caller.isUser) {
        onUserAnswered(outcome, m_recorder.now() - caller.arrived);
    }
}

void RequestSink::failTry(const Unanswered& request, const Caller& caller, bool waited) {
    if (!askAgain(request.key, caller, waited)) {
        m_recorder.countUnanswered(request);
        conclude(outcomeOf(request.reason), caller);
    }
}

void RequestSink::abandonRest() {
    m_betweenTries = 0;
    while (m_unanswered > 0) {
        conclude(Outcome::Unfinished, {});
    }
}

} // namespace cachestorm
