#include "core/node/job.h"

#include "core/node/lab.h"

namespace cachestorm {

Job::Job(Lab& lab, std::uint32_t slot) : m_lab(lab), m_app(lab), m_slot(slot) {}

Job::Asking Job::ask(Step step, const Command& command) {
    trace.begin(step, now(), command);
    askQuietly(command);
    return {{}, *this, true};
}

Job::Asking Job::ask(Step step, const Command& command, CommandObserver observer) {
    observer.onArrival = [this, wait = waker(),
                          note = std::move(observer.onArrival)](const Reply& reply) {
        if (note) {
            note(reply);
        }
        deliver(wait, reply);
    };
    node->network().send(node->network().cache(), command, std::move(observer));
    return awaitReply(step, command);
}

Job::Asking Job::askQuietly(const Command& command) {
    const std::uint64_t tag = (std::uint64_t{m_slot} << 32) | waker().ticket;
    node->network().ask(command, tag);
    expectReply();
    return {{}, *this, false};
}

Job::Asking Job::awaitReply(Step step, const Command& command) {
    trace.begin(step, now(), command);
    expectReply();
    return {{}, *this, true};
}

void Job::expectReply() {
    // Observers still note what Redis did, but the job is left to its timeout.
    if (node->takeReplyLoss()) {
        lapseWakers();
        trace.keep();
    }
    m_lab.jobs.commandTimeouts().add(*this, now(), settings().app.redisTimeout);
}

bool Job::wakeAfterOverhead(Waker wait) {
    if (!wait.wake()) {
        return false;
    }
    if (const Spread& overhead = settings().app.overhead; !overhead.isZero()) {
        hold();
        m_lab.loop.after(m_lab.draw(overhead, Draws::Overhead), [this, held = generation] {
            if (generation == held) {
                release();
            }
        });
    }
    return true;
}

void Job::deliver(Waker wait, const Reply& reply) {
    if (!wakeAfterOverhead(wait)) {
        return;
    }
    Deadline<CommandTimeout>::cancel();
    m_reply = reply;
    if (reply.failed()) {
        m_lab.recorder.countRedisError(reply.describe());
    }
}

const Reply& Job::traceReply() {
    trace.end(now(), m_reply);
    return m_reply;
}

Task<Answer> Job::query(QueryReason reason) {
    return m_lab.queries.read(*this, reason);
}

Task<> Job::writeBack(std::uint32_t version) {
    return m_lab.queries.writeBack(*this, version);
}

void Job::sampleMiss() {
    m_lab.jobs.sampleMiss(*this);
}

Task<> Job::sleep(Duration length) {
    trace.begin(Step::Sleep, now());
    giveUpAt(m_lab.loop, now() + length);
    co_await suspend();
    trace.end(now());
}

Job::Reaching Job::reach(Step step) {
    return {suspend(), m_lab.triggers.fire(step, *this)};
}

} // namespace cachestorm
