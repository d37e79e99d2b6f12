#include "core/storm/scheduler.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// A generator that catches up in one go starves the replies.
constexpr int batchSize = 512;
/// Arrivals closer than this leave together, or system calls would take a whole core. The wait is
/// counted in latency and lag.
constexpr Duration batchSpacing = 400us;
/// How long arrivals wait for an event to take effect, such as the delete of `expire`.
constexpr Duration settlingLimit = 15ms;
constexpr Duration openingLimit = 30s;

} // namespace

Scheduler::Scheduler(const TrafficSite& site, Traffic::Write write)
    : m_site(site), m_traffic(site, std::move(write), [this] { wake(); }) {}

void Scheduler::add(Time at, Act act) {
    m_acts.emplace(at, std::move(act));
    wake();
}

void Scheduler::playOpening() {
    while (nextAct() == Time::zero()) {
        playNextAct(openingLimit);
        m_site.loop.runUntil([this] { return m_actsSettled == m_actsBegun; });
    }
}

void Scheduler::start() {
    m_started = true;
    play();
}

void Scheduler::wake() {
    const Time due = std::min(nextAct(), std::max(m_traffic.next(), m_nextBatch));
    if (!m_started || m_actsSettled != m_actsBegun || due >= m_alarm) {
        return;
    }
    m_alarm = due;
    m_site.loop.at(due, [this, due] {
        if (due == m_alarm) {
            m_alarm = never;
            play();
        }
    });
}

void Scheduler::playNextAct(Duration patience) {
    const Act act = std::move(m_acts.begin()->second);
    m_acts.erase(m_acts.begin());
    const Loop::Callback settle = [this, number = ++m_actsBegun] {
        m_actsSettled = std::max(m_actsSettled, number);
        wake();
    };
    act(settle);
    if (m_actsSettled != m_actsBegun) {
        m_site.loop.after(patience, settle);
    }
}

void Scheduler::play() {
    const Time began = m_site.recorder.tick();
    int left = batchSize;
    for (; left > 0 && m_actsSettled == m_actsBegun; --left) {
        const Time arrival = m_traffic.next();
        if (std::min(nextAct(), arrival) > began) {
            break;
        }
        if (nextAct() <= arrival) {
            playNextAct(settlingLimit);
        } else {
            m_traffic.fire();
        }
    }
    // The next batch is never due within this turn of the loop, so that the sockets are served too.
    const bool cutShort = left == 0 || m_actsSettled != m_actsBegun;
    m_nextBatch = cutShort || m_site.loop.isVirtual() ? m_site.loop.now() : began + batchSpacing;
    wake();
}

} // namespace cachestorm
