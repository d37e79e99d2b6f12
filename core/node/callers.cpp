#include "core/node/callers.h"

#include "core/node/lab.h"

#include <cassert>

namespace cachestorm {

namespace {

Answerer answererOf(const Job& job, const Answer& answer) {
    if (answer.local) {
        return Answerer::LocalCopy;
    }
    if (job.queried && !answer.firstRead) {
        return Answerer::Database;
    }
    if (job.waited) {
        return Answerer::OtherRequest;
    }
    if (answer.outcome == Outcome::NotFound) {
        return Answerer::NoRow;
    }
    const bool expired =
        answer.expireAt != 0 && job.app().recorder.unixMs(job.now()) >= answer.expireAt;
    return expired ? Answerer::ExpiredValue : Answerer::Cache;
}

} // namespace

Callers::Callers(Lab& lab)
    : RequestSink(lab.loop, lab.recorder, lab.settings.traffic), m_lab(lab),
      m_timeouts(lab.loop, [this](Deadline<CallerTimeout>& due) {
          m_lab.recorder.tick();
          answer(static_cast<Job&>(due), cachestorm::unanswered(UnansweredReason::CallerTimedOut));
      }) {}

void Callers::ask(KeyId key, Time planned, const Caller& caller, bool waited) {
    const RequestId request = nextRequest();
    Node* node = nextLiveNode();
    if (node == nullptr) {
        failTry({.arrived = planned,
                 .key = key,
                 .request = request,
                 .reason = UnansweredReason::NoLiveNode,
                 .step = Step::AwaitThread},
                caller, waited);
        return;
    }
    Job& job = m_lab.jobs.create(Job::Kind::Request, *node, key, request, planned);
    job.caller = caller;
    job.waited = waited;
    if (caller.retries > 0) {
        job.trace.add(Step::AskAgain, planned, planned, {}, std::to_string(caller.retries));
    }
    m_timeouts.add(job, planned, m_lab.settings.traffic.timeout);
    node->accept(job);
}

Duration Callers::drawRetryDelay() {
    return m_lab.draw(m_lab.settings.traffic.retryDelay, Draws::CallerRetries);
}

Node* Callers::nextLiveNode() {
    const auto& nodes = m_lab.nodes;
    for (std::size_t tried = 0; tried < nodes.size(); ++tried) {
        Node* node = nodes[m_nextNode].get();
        m_nextNode = m_nextNode + 1 == nodes.size() ? 0 : m_nextNode + 1;
        if (node->live()) {
            return node;
        }
    }
    return nullptr;
}

void Callers::answer(Job& job, const Answer& answer) {
    if (job.outcome) {
        return;
    }
    job.outcome = answer.outcome;
    job.Deadline<CallerTimeout>::cancel();
    if (isAnswered(answer.outcome)) {
        m_lab.recorder.countAnswer(answererOf(job, answer), job.caller.arrived);
    }
    if (answer.firstRead) {
        m_lab.recorder.count(Counter::CacheHits);
    }
    assert(answer.reason.has_value() ==
           (answer.outcome == Outcome::Degraded || answer.outcome == Outcome::Failed));
    const bool retries = answer.reason && askAgain(job.key, job.caller, job.waited);
    if (answer.reason) {
        m_lab.jobs.sampleFailure(job);
    }
    if (answer.outcome == Outcome::Served) {
        classify(job, answer);
    } else if (answer.reason && !retries) {
        m_lab.recorder.countUnanswered({.arrived = job.arrived,
                                        .key = job.key,
                                        .request = job.request,
                                        .node = job.node->id(),
                                        .reason = *answer.reason,
                                        .step = job.trace.currentStep()});
    }
    if (job.trace.kept() && answer.outcome != Outcome::Unfinished) {
        job.trace.add(Step::Answer, job.now(), job.now());
    }
    if (!retries) {
        conclude(answer.outcome, job.caller);
    }
}

void Callers::abandonAll() {
    m_lab.recorder.tick();
    for (Job* job : m_lab.jobs.active()) {
        if (job->kind == Job::Kind::Request) {
            answer(*job, {Outcome::Unfinished});
        }
    }
    abandonRest();
}

void Callers::classify(const Job& job, const Answer& answer) {
    Recorder& recorder = m_lab.recorder;
    const bool expired = answer.expireAt != 0 && recorder.unixMs(recorder.now()) >= answer.expireAt;
    if (expired) {
        recorder.count(Counter::ExpiredReads);
    }
    if (answer.local) {
        recorder.count(Counter::LocalHits);
    } else if (!job.waited) {
        const Counter fresh = answer.firstRead ? Counter::ServedFresh : Counter::ServedLoaded;
        recorder.count(expired ? Counter::ServedExpired : fresh);
    }

    const auto commits = m_commits.find(job.key);
    if (commits == m_commits.end() || answer.version == 0 ||
        answer.version > commits->second.size()) {
        return;
    }
    const std::vector<Time>& times = commits->second;
    const auto committed = static_cast<std::uint32_t>(
        1 + (std::ranges::upper_bound(times, job.caller.arrived) - times.begin()));
    if (answer.version < committed) {
        recorder.countStale(job.key, answer.version, committed,
                            answer.local ? job.node->id() : NodeId::None);
    }
}

} // namespace cachestorm
