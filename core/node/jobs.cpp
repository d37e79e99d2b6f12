#include "core/node/jobs.h"

#include "core/node/lab.h"

#include <cassert>

namespace cachestorm {

Jobs::Jobs(Lab& lab)
    : m_lab(lab), m_commandTimeouts(lab.loop, [](Deadline<CommandTimeout>& due) {
          auto& job = static_cast<Job&>(due);
          job.deliver(job.waker(), {.kind = Reply::Kind::TimedOut});
      }) {}

void Jobs::Sampler::offer(Job& job) {
    const Time now = job.now();
    if (spentUntil <= now && !job.trace.kept()) {
        spentUntil = std::max(spentUntil, now - (interval * (burst - 1))) + interval;
        job.trace.keep();
    }
}

Job& Jobs::create(Job::Kind kind, Node& node, KeyId key, RequestId request, Time arrived) {
    if (m_unused.empty()) {
        m_all.push_back(std::make_unique<Job>(m_lab, m_all.size()));
        m_unused.push_back(m_all.back().get());
    }
    Job& job = *m_unused.back();
    m_unused.pop_back();
    assert(job.kind == Job::Kind::Unused);
    job.kind = kind;
    job.node = &node;
    job.key = key;
    job.request = request;
    job.arrived = job.lastRead = arrived;
    job.thread = ThreadId::None;
    job.outcome.reset();
    job.waited = job.heldLock = job.queried = false;
    if (kind == Job::Kind::Request) {
        m_arrivals.offer(job);
    }
    return job;
}

void Jobs::retire(Job& job) {
    assert(job.kind != Job::Kind::Unused);
    job.work = {};
    publish(job, job.now());
    job.drop();
    job.Deadline<CallerTimeout>::cancel();
    job.Deadline<CommandTimeout>::cancel();
    job.trace.clear();
    job.kind = Job::Kind::Unused;
    ++job.generation;
    m_unused.push_back(&job);
}

std::vector<Job*> Jobs::active(const Node* node) const {
    std::vector<Job*> jobs;
    for (const auto& job : m_all) {
        if (job->kind != Job::Kind::Unused && (node == nullptr || job->node == node)) {
            jobs.push_back(job.get());
        }
    }
    return jobs;
}

void Jobs::publishUnfinished() {
    for (const Job* job : active()) {
        publish(*job, never);
    }
}

void Jobs::publish(const Job& job, Time end) {
    if (job.trace.kept()) {
        m_lab.recorder.note(
            Trace{{job.request, job.key, job.arrived, end, job.node->id(), job.outcome,
                   job.kind != Job::Kind::Request, job.heldLock, job.waited},
                  job.trace.rows(m_lab.database.readStatement(job.key))});
    }
}

void Jobs::onReply(std::uint64_t tag, const Reply& reply) {
    Job& job = *m_all[tag >> 32];
    job.deliver({&job, static_cast<std::uint32_t>(tag)}, reply);
}

} // namespace cachestorm
