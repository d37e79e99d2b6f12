#include "core/node/network.h"

#include "core/node/lab.h"

#include <cassert>

namespace cachestorm {

Network::Network(Lab& lab) : m_lab(lab), m_clients(lab, true) {}

void Network::ask(const Command& command, std::uint64_t tag) {
    if (m_cuts == 0 && m_cacheCommands.count == 0 && m_lab.settings.app.redisLatency.isZero()) {
        cache().send(command, *this, tag);
    } else {
        pass(cache(), [this, command, tag] { cache().send(command, *this, tag); });
    }
}

void Network::onReply(std::uint64_t tag, const Reply& reply) {
    if (m_cuts == 0) {
        m_lab.jobs.onReply(tag, reply);
    } else {
        receive(reply, [this, tag](const Reply& held) { m_lab.jobs.onReply(tag, held); });
    }
}

void Network::send(Client& client, const Command& command, CommandObserver observer) {
    pass(client, [this, &client, command, observer = std::move(observer)]() mutable {
        if (observer.onSend) {
            observer.onSend();
        }
        client.send(command, [this, sent = m_lab.recorder.tick(),
                              observer = std::move(observer)](const Reply& reply) {
            m_lab.recorder.tick();
            if (observer.onReply) {
                observer.onReply(reply, sent);
            }
            if (observer.onArrival) {
                receive(reply, observer.onArrival);
            }
        });
    });
}

void Network::subscribe(const std::string& channel, Loop::Callback onReady,
                        std::function<void(const std::string&)> onMessage) {
    m_clients.cache->subscribe(
        channel,
        [this, life = m_life, onReady = std::move(onReady)] {
            if (life == m_life) {
                delay(m_subscriptions, drawLatency(), onReady);
            }
        },
        [this, life = m_life, onMessage = std::move(onMessage)](std::string_view message) {
            if (life == m_life) {
                delay(m_subscriptions, {},
                      [onMessage, text = std::string(message)] { onMessage(text); });
            }
        });
}

void Network::pass(const Client& client, Loop::Callback transmit) {
    delay(m_commands[&client], drawLatency(), std::move(transmit));
}

void Network::receive(const Reply& reply, const ReplyCallback& onArrival) {
    if (m_cuts == 0) {
        onArrival(reply);
    } else {
        m_heldUp.emplace_back([reply, onArrival] { onArrival(reply); });
    }
}

Duration Network::drawLatency() {
    return m_lab.draw(m_lab.settings.app.redisLatency, Draws::RedisLatency);
}

void Network::delay(Transit& transit, Duration length, Loop::Callback transmit) {
    if (length == Duration::zero() && transit.count == 0) {
        passUnlessCut(m_life, std::move(transmit));
        return;
    }
    // A node that has restarted has new connections.
    const bool queues = transit.count++ > 0 && transit.life == m_life;
    const Time due = m_lab.loop.now() + length;
    transit.lastDue = queues ? std::max(due, transit.lastDue) : due;
    transit.life = m_life;
    m_lab.loop.at(transit.lastDue,
                  [this, &transit, life = m_life, transmit = std::move(transmit)]() mutable {
                      --transit.count;
                      passUnlessCut(life, std::move(transmit));
                  });
}

void Network::passUnlessCut(std::uint32_t life, Loop::Callback transmit) {
    if (life != m_life) {
        return;
    }
    if (m_cuts > 0) {
        m_heldUp.emplace_back([this, life, transmit = std::move(transmit)]() mutable {
            passUnlessCut(life, std::move(transmit));
        });
    } else {
        transmit();
    }
}

void Network::mend() {
    assert(m_cuts > 0);
    if (--m_cuts == 0) {
        for (const Loop::Callback& transmit : std::exchange(m_heldUp, {})) {
            transmit();
        }
    }
}

} // namespace cachestorm
