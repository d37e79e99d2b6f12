#include "core/node/network.h"

#include "core/node/lab.h"

#include <cassert>

namespace cachestorm {

Network::Network(Lab& lab) : m_lab(lab), m_clients(lab, true) {}

bool Network::isClear() const {
    return m_cuts == 0 && m_lab.settings.app.redisLatency.isZero();
}

void Network::pass(Loop::Callback transmit) {
    const Spread& latency = m_lab.settings.app.redisLatency;
    if (latency.isZero()) {
        passUnlessCut(m_life, std::move(transmit));
        return;
    }
    m_lab.loop.after(m_lab.draw(latency),
                     [this, life = m_life, transmit = std::move(transmit)]() mutable {
                         passUnlessCut(life, std::move(transmit));
                     });
}

void Network::passUnlessCut(std::uint32_t life, Loop::Callback transmit) {
    if (life != m_life) {
        return;
    }
    if (m_cuts > 0) {
        m_heldUp.push_back(std::move(transmit));
    } else {
        transmit();
    }
}

void Network::send(Client& client, const Command& command, CommandObserver observer) {
    pass([&recorder = m_lab.recorder, &client, command, observer = std::move(observer)]() mutable {
        if (observer.onSend) {
            observer.onSend();
        }
        client.send(command, [&recorder, sent = recorder.tick(),
                              onReply = std::move(observer.onReply)](const Reply& reply) {
            recorder.tick();
            onReply(reply, sent);
        });
    });
}

void Network::subscribe(const std::string& channel, Loop::Callback onReady,
                        Loop::Callback onMessage) {
    m_clients.cache->subscribe(
        channel,
        [this, life = m_life, onReady = std::move(onReady)] {
            if (life == m_life) {
                pass(onReady);
            }
        },
        [this, life = m_life, onMessage = std::move(onMessage)](std::string_view) {
            passUnlessCut(life, onMessage);
        });
}

void Network::mend() {
    assert(m_cuts > 0);
    if (--m_cuts == 0) {
        for (const Loop::Callback& transmit : std::exchange(m_heldUp, {})) {
            transmit();
        }
    }
}

void Network::reset() {
    ++m_life;
    m_heldUp.clear();
}

} // namespace cachestorm
