#include "core/node/callers.h"

#include "core/node/environment.h"

namespace cachestorm {

Callers::Callers(Environment& environment)
    : m_environment(environment),
      m_timeouts(environment.loop, [this](Deadline<CallerTimeout>& due) {
          m_environment.recorder.tick();
          answer(static_cast<Job&>(due), {Outcome::Failed});
      }) {}

void Callers::arrive(KeyId key, Time planned, bool fromUser) {
    Recorder& recorder = m_environment.recorder;
    recorder.count(Counter::Requests);
    recorder.time(Timing::Lag, recorder.now() - planned);
    ++m_unanswered;
    const RequestId request{++m_arrived};

    Node* node = nextLiveNode();
    if (node == nullptr) {
        conclude(Outcome::Failed, planned, fromUser);
        return;
    }
    Job& job = m_environment.jobs.create(Job::Kind::Request, *node, key, request, planned);
    job.fromUser = fromUser;
    m_timeouts.add(job, planned, m_environment.settings.traffic.timeout);
    node->accept(job);
}

Node* Callers::nextLiveNode() {
    const auto& nodes = m_environment.nodes;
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
    if (answer.firstRead) {
        m_environment.recorder.count(Counter::CacheHits);
    }
    if (answer.outcome == Outcome::Served) {
        classify(job, answer);
    } else if (answer.outcome != Outcome::NotFound) {
        m_environment.jobs.sampleFailure(job);
    }
    if (job.trail.kept()) {
        job.trail.add(Step::Answer, job.now(), job.now());
    }
    conclude(answer.outcome, job.arrived, job.fromUser);
}

void Callers::failAll() {
    m_environment.recorder.tick();
    for (Job* job : m_environment.jobs.active()) {
        if (job->kind == Job::Kind::Request) {
            answer(*job, {Outcome::Failed});
        }
    }
}

void Callers::classify(const Job& job, const Answer& answer) {
    Recorder& recorder = m_environment.recorder;
    if (answer.expired) {
        recorder.count(Counter::ExpiredReads);
    }
    if (!job.waited) {
        const Counter fresh = answer.firstRead ? Counter::ServedFresh : Counter::ServedLoaded;
        recorder.count(answer.expired ? Counter::ServedExpired : fresh);
    }

    const auto commits = m_commits.find(job.key);
    if (commits == m_commits.end() || answer.version == 0 ||
        answer.version > commits->second.size()) {
        return;
    }
    const std::vector<Time>& times = commits->second;
    const auto committed = static_cast<std::uint32_t>(
        1 + (std::ranges::upper_bound(times, job.arrived) - times.begin()));
    if (answer.version < committed) {
        recorder.countStale(job.key, answer.version, committed);
    }
}

void Callers::conclude(Outcome outcome, Time planned, bool fromUser) {
    static constexpr std::array counters{Counter::Served, Counter::NotFound, Counter::Degraded,
                                         Counter::Failed};
    Recorder& recorder = m_environment.recorder;
    recorder.count(counters[raw(outcome)]);
    recorder.time(outcome <= Outcome::NotFound ? Timing::Answered : Timing::Refused,
                  recorder.now() - planned);
    --m_unanswered;
    if (fromUser) {
        onUserAnswered(outcome);
    }
}

} // namespace cachestorm
