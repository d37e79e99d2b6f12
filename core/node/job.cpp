#include "core/node/job.h"

#include "core/node/environment.h"

namespace cachestorm {

const Settings& Job::settings() const {
    return m_environment.settings;
}

Time Job::now() const {
    return m_environment.recorder.now();
}

Job::Asking Job::ask(Step step, const Command& command) {
    trail.begin(step, now(), command);
    askQuietly(command);
    return {{}, *this, true};
}

Job::Asking Job::ask(Step step, const Command& command, Tap tap) {
    tap.onReply = [this, wait = waker(), note = std::move(tap.onReply)](const Reply& reply,
                                                                        Time sent) {
        note(reply, sent);
        deliver(wait, reply);
    };
    node->network().send(node->network().cache(), command, std::move(tap));
    return awaitReply(step, command);
}

Job::Asking Job::askQuietly(const Command& command) {
    const std::uint64_t tag = (std::uint64_t{m_slot} << 32) | waker().ticket;
    Network& network = node->network();
    if (network.isClear()) {
        network.cache().send(command, m_environment.jobs, tag);
    } else {
        network.pass([&network, &jobs = m_environment.jobs, command, tag] {
            network.cache().send(command, jobs, tag);
        });
    }
    startTimeout();
    return {{}, *this, false};
}

Job::Asking Job::awaitReply(Step step, const Command& command) {
    trail.begin(step, now(), command);
    startTimeout();
    return {{}, *this, true};
}

void Job::startTimeout() {
    m_environment.jobs.commandTimeouts().add(*this, now(), settings().app.redisTimeout);
}

void Job::deliver(Waker wait, const Reply& reply) {
    if (!wait.wake()) {
        return;
    }
    Deadline<CommandTimeout>::cancel();
    m_reply = reply;
    if (reply.failed()) {
        m_environment.recorder.tick();
        m_environment.recorder.count(Counter::RedisErrors);
    }
}

const Reply& Job::traceReply() {
    trail.end(now(), m_reply.describe());
    return m_reply;
}

Task<> Job::sleep(Duration length) {
    trail.begin(Step::Sleep, now());
    giveUpAt(m_environment.loop, now() + length);
    co_await suspend();
    trail.end(now());
}

Job::Reaching Job::reach(Step step) {
    return {suspend(), m_environment.triggers.fire(step, *this)};
}

} // namespace cachestorm
