#pragma once

#include "core/node/node.h"

namespace cachestorm {

/// Counts a job as waiting on a lock for as long as this object lives.
class Waiting {
public:
    Waiting(Job& job, KeyId lock) : m_job(job), m_lock(lock), m_since(job.now()) {
        adjust(1);
        if (!std::exchange(job.waited, true) && job.kind == Job::Kind::Request) {
            job.app().recorder.count(Counter::Waited);
        }
    }
    Waiting(const Waiting&) = delete;
    Waiting& operator=(const Waiting&) = delete;

    ~Waiting() {
        m_job.app().recorder.time(Timing::LockWait, m_job.now() - m_since);
        adjust(-1);
    }

private:
    void adjust(int change) {
        m_job.app().recorder.adjustWaiters(m_lock, change);
        m_job.node->adjustWaiting(change);
    }

    Job& m_job;
    KeyId m_lock;
    Time m_since;
};

} // namespace cachestorm
