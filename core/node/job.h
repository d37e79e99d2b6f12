#pragma once

#include "core/node/app_context.h"
#include "core/node/network.h"
#include "core/node/request_sink.h"
#include "core/node/thread_pool.h"
#include "core/node/trace_builder.h"
#include "core/runtime/deadline_queue.h"
#include "core/runtime/fiber.h"
#include "core/runtime/task.h"

namespace cachestorm {

class Node;
struct Lab;
struct CallerTimeout;
struct CommandTimeout;

struct Answer {
    Outcome outcome = Outcome::Failed;
    bool firstRead = false; ///< Given by the first cache read.
    std::uint32_t version = 0;
    std::int64_t expireAt = 0; ///< The stamp of a value that is served even past it, or 0.
    std::optional<UnansweredReason> reason; ///< Of a degraded or failed one.
    bool local = false;                     ///< From the node's own copy.
};

inline Answer unanswered(UnansweredReason reason) {
    return {.outcome = outcomeOf(reason), .reason = reason};
}

/// One try of a request, or a piece of background work, on one node. A strategy awaits everything
/// through it.
class Job : public Fiber, public Deadline<CallerTimeout>, public Deadline<CommandTimeout> {
public:
    enum class Kind : std::uint8_t { Unused, Request, Rebuild, Timer };

    /// The reply stays valid until the job's next command.
    struct Asking : std::suspend_always {
        Job& job;
        bool traced;

        void await_suspend(std::coroutine_handle<> frame) const {
            job.suspend().await_suspend(frame);
        }
        const Reply& await_resume() const { return traced ? job.traceReply() : job.m_reply; }
    };

    struct Reaching : Suspension {
        bool triggers;

        [[nodiscard]] bool await_ready() const { return !triggers; }
    };

    Job(Lab& lab, std::uint32_t slot);

    [[nodiscard]] AppContext& app() const { return m_app; }
    [[nodiscard]] const Settings& settings() const { return m_app.settings; }
    [[nodiscard]] Time now() const { return m_app.recorder.now(); }

    /// Sends a command to the cache's Redis; fails it after `app.redis_timeout`.
    Asking ask(Step step, const Command& command);
    Asking ask(Step step, const Command& command, CommandObserver observer);
    /// Leaves no row in the trace: most first reads are hits that nobody will look at.
    Asking askQuietly(const Command& command);
    /// For a command sent some other way, whose reply comes through `deliver`.
    Asking awaitReply(Step step, const Command& command);
    void deliver(Waker wait, const Reply& reply);
    /// Ends a wait for a reply. The job goes on after `app.overhead`. False if it had ended
    /// already.
    bool wakeAfterOverhead(Waker wait);

    [[nodiscard]] const Reply& lastReply() const { return m_reply; }

    /// Reads the job's row. The caller holds one of the node's connections.
    Task<Answer> query(QueryReason reason);
    /// Stores a version of the job's row.
    Task<> writeBack(std::uint32_t version);

    /// Offers the job's trace as a sample of those that missed.
    void sampleMiss();
    Task<> sleep(Duration length);
    /// Fires the events that wait for this step, and goes on once they have taken effect.
    Reaching reach(Step step);

    Node* node = nullptr;
    KeyId key{};
    RequestId request{};
    Time arrived{};
    Time lastRead{}; ///< When its last cache read was sent.
    Caller caller;
    ThreadId thread{}; ///< None until it runs.
    Task<Answer> work;
    TraceBuilder trace;
    std::uint32_t generation = 0; ///< Tells this job from a later one that reuses its memory.
    std::optional<Outcome> outcome;
    Kind kind = Kind::Unused;
    bool waited = false;
    bool heldLock = false;
    bool queried = false;

private:
    friend class Jobs;

    /// A command has left.
    void expectReply();
    const Reply& traceReply();

    Lab& m_lab;
    AppContext& m_app;
    std::uint32_t m_slot;
    Reply m_reply;
};

} // namespace cachestorm
