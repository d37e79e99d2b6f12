#pragma once

#include "core/runtime/loop.h"

#include <coroutine>
#include <vector>

namespace cachestorm {

class Fiber;
class RunQueue;

/// A handle that ends one wait of a fiber. A reply and its timeout each hold a copy. The first copy
/// to be used ends the wait and makes the others invalid. Dropping the fiber makes them all
/// invalid.
struct Waker {
    Fiber* fiber = nullptr;
    std::uint32_t ticket = 0;

    [[nodiscard]] bool pending() const;
    /// The wait returns `success`. False if it had ended already.
    bool wake(bool success = true) const;
};

/// One line of execution. Its memory must outlive every waker, so fibers are reused, not freed.
class Fiber {
public:
    struct Suspension : std::suspend_always {
        Fiber& fiber;

        void await_suspend(std::coroutine_handle<> frame) const { fiber.m_resumeAt = frame; }
        bool await_resume() const { return fiber.m_success; }
    };

    /// Runs from `entry` once the run queue lets it.
    void launch(RunQueue& runQueue, std::coroutine_handle<> entry);
    /// Makes its wakers invalid, and gives up its place in the run queue.
    void drop();

    /// Makes invalid the wakers that the running fiber has handed out so far.
    void lapseWakers() { ++m_ticket; }
    /// A waker for the next suspension.
    Waker waker() { return {this, m_ticket}; }
    Suspension suspend() { return {{}, *this}; }
    /// Fails the next suspension at that time, unless it has ended by then.
    void giveUpAt(Loop& loop, Time deadline);
    void resume() { m_resumeAt.resume(); }

    /// Keeps this one fiber from running until each `hold` has had its `release`.
    void hold() { ++m_holds; }
    void release();

private:
    friend struct Waker;
    friend class RunQueue;

    RunQueue* m_runQueue = nullptr;
    std::coroutine_handle<> m_resumeAt;
    std::uint32_t m_ticket = 0;
    std::uint16_t m_holds = 0;
    bool m_success = false;
    bool m_parked = false;
};

/// Every resumption of its fibers passes through here, in order, so that all can be held at once.
class RunQueue {
public:
    /// `run` must resume the fiber. `tick` is called once for every few resumptions. Reading the
    /// clock for each one would take a tenth of the time, and gain only a few microseconds of
    /// precision.
    RunQueue(Loop& loop, std::function<void(Fiber&)> run, Loop::Callback tick)
        : m_loop(loop), m_run(std::move(run)), m_tick(std::move(tick)) {}

    void hold() { ++m_holds; }
    void release();
    [[nodiscard]] bool held() const { return m_holds > 0; }

    void admit(Fiber& fiber) {
        m_ready.push_back(fiber.waker());
        if (!m_drainDue) {
            drainSoon();
        }
    }

private:
    void drainSoon();
    void drain();

    Loop& m_loop;
    std::function<void(Fiber&)> m_run;
    Loop::Callback m_tick;
    std::vector<Waker> m_ready;
    int m_holds = 0;
    bool m_drainDue = false;
};

inline bool Waker::pending() const {
    return fiber != nullptr && fiber->m_ticket == ticket;
}

inline bool Waker::wake(bool success) const {
    if (!pending()) {
        return false;
    }
    ++fiber->m_ticket;
    fiber->m_success = success;
    fiber->m_runQueue->admit(*fiber);
    return true;
}

} // namespace cachestorm
