#pragma once

#include "core/strategies/shared_by_nodes.h"

namespace cachestorm {

/// Reads the cache: the Bloom filter, the value, and the markers.
class ReadStage {
public:
    /// An awaiter rather than a coroutine, because every request pays for it.
    struct FirstRead {
        ReadStage& stage;
        Job& job;
        bool filtered;

        [[nodiscard]] bool await_ready() const { return filtered; }
        void await_suspend(std::coroutine_handle<> frame) const {
            job.suspend().await_suspend(frame);
        }
        Cached await_resume() const {
            return filtered ? Cached{Cached::State::Filtered} : stage.takeFirstReply(job);
        }
    };

    explicit ReadStage(SharedByNodes& shared) : m_shared(shared) {}

    /// One GET, unless the Bloom filter refuses the id.
    FirstRead first(Job& job);
    /// Call straight after `first` if the request goes on: it puts that read into the trace.
    static void goOn(Job& job);
    Task<Cached> again(Job& job, Step step);

    /// Whether a failed load of the job's key is remembered. Without `cache.error_ttl` it asks
    /// nothing.
    static Task<bool> isFailing(Job& job);
    static Task<> markFailing(Job& job);

    /// The answer to give from what was read.
    static Answer answerFrom(const Job& job, const Cached& cached, bool firstRead);

private:
    Cached takeFirstReply(Job& job);
    Cached interpret(KeyId key, const Reply& reply);

    SharedByNodes& m_shared;
};

} // namespace cachestorm
