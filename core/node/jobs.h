#pragma once

#include "core/node/job.h"

namespace cachestorm {

/// Owns one variant's jobs, routes replies to them, and chooses whose traces are recorded.
class Jobs final : public ReplySink {
public:
    explicit Jobs(Lab& lab);

    Job& create(Job::Kind kind, Node& node, KeyId key, RequestId request, Time arrived);
    /// Publishes its trace, destroys its coroutine and frees its place.
    void retire(Job& job);
    /// Those of one node, or all.
    [[nodiscard]] std::vector<Job*> active(const Node* node = nullptr) const;
    /// Publishes the traces of jobs that the run's end cut short.
    void publishUnfinished();

    /// Keeps a job's trace if its share of the budget allows.
    void sampleMiss(Job& job) { m_misses.offer(job); }
    void sampleFailure(Job& job) { m_failures.offer(job); }

    DeadlineQueue<CommandTimeout>& commandTimeouts() { return m_commandTimeouts; }
    void onReply(std::uint64_t tag, const Reply& reply) override;

private:
    /// Keeps one trace every `interval`, and saves up for `burst` at once.
    struct Sampler {
        Duration interval;
        int burst;
        Time spentUntil = -interval * burst;

        void offer(Job& job);
    };

    void publish(const Job& job, Time end);

    Lab& m_lab;
    DeadlineQueue<CommandTimeout> m_commandTimeouts;
    std::vector<std::unique_ptr<Job>> m_all;
    std::vector<Job*> m_unused;
    Sampler m_arrivals{std::chrono::milliseconds(25), 1};
    Sampler m_misses{std::chrono::milliseconds(15), 60};
    Sampler m_failures{std::chrono::milliseconds(25), 20};
};

} // namespace cachestorm
