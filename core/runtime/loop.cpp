#include "core/runtime/loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <algorithm>
#include <cassert>
#include <tuple>
#include <vector>

namespace cachestorm {

struct Loop::State {
    using Clock = std::chrono::steady_clock;

    struct Timer {
        Clock::time_point due;
        std::uint64_t order;
        Callback callback;
    };

    static bool firesLater(const Timer& a, const Timer& b) {
        return std::tie(a.due, a.order) > std::tie(b.due, b.order);
    }

    void fireTimersDueBy(Clock::time_point now) {
        // Bounded, so that a backlog of timers cannot starve the replies.
        for (int left = 4096; left > 0 && !timers.empty() && timers.front().due <= now; --left) {
            std::ranges::pop_heap(timers, firesLater);
            const Callback callback = std::move(timers.back().callback);
            timers.pop_back();
            callback();
        }
    }

    void runDeferred() {
        while (!deferred.empty()) {
            running.clear();
            running.swap(deferred);
            for (const Callback& callback : running) {
                callback();
            }
        }
        running.clear();
    }

    /// False if a timer is due already, so that the loop must not sleep.
    bool setAlarm() {
        if (timers.empty()) {
            return true;
        }
        const auto due = timers.front().due;
        const auto now = Clock::now();
        if (due <= now) {
            return false;
        }
        if (due < alarm.expiry() || alarm.expiry() <= now) {
            alarm.expires_at(due);
            alarm.async_wait([](const boost::system::error_code&) {});
        }
        return true;
    }

    boost::asio::io_context io{1};
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work{
        io.get_executor()};
    boost::asio::steady_timer alarm{io};
    std::vector<Timer> timers;
    std::uint64_t timersSet = 0;
    std::vector<Callback> deferred;
    std::vector<Callback> running;
};

Loop::Loop(ClockKind clock) : m_state(std::make_unique<State>()) {
    if (clock == ClockKind::Virtual) {
        m_virtualMoment = m_origin - std::chrono::hours(24 * 365);
    }
}

Loop::~Loop() = default;

void Loop::at(Time when, Callback callback) {
    m_state->timers.push_back({m_origin + when, m_state->timersSet++, std::move(callback)});
    std::ranges::push_heap(m_state->timers, State::firesLater);
}

void Loop::defer(Callback callback) {
    m_state->deferred.push_back(std::move(callback));
}

void Loop::post(Callback callback) {
    boost::asio::post(m_state->io, std::move(callback));
}

void Loop::runUntil(const std::function<bool()>& done) {
    m_state->runDeferred();
    while (!done()) {
        isVirtual() ? jumpToNextTimer() : awaitSockets();
        m_state->fireTimersDueBy(moment());
        m_state->runDeferred();
    }
}

void Loop::awaitSockets() {
    if (m_state->setAlarm()) {
        m_state->io.run_one();
    }
    m_state->runDeferred();
    // Flushing after each socket keeps Redis busy while the next one is read.
    for (int left = 16; left > 0 && m_state->io.poll_one() > 0; --left) {
        m_state->runDeferred();
    }
}

void Loop::jumpToNextTimer() {
    assert(!m_state->timers.empty());
    m_virtualMoment = std::max(*m_virtualMoment, m_state->timers.front().due);
}

bool Loop::runUntil(const std::function<bool()>& done, Duration limit) {
    const Time deadline = now() + limit;
    at(deadline, [] {});
    runUntil([&] { return done() || now() >= deadline; });
    return done();
}

boost::asio::io_context& Loop::io() {
    return m_state->io;
}

} // namespace cachestorm
