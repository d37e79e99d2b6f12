#include "core/runtime/fiber.h"

#include <cassert>
#include <utility>

namespace cachestorm {

void Fiber::launch(RunQueue& runQueue, std::coroutine_handle<> entry) {
    m_runQueue = &runQueue;
    m_resumeAt = entry;
    runQueue.admit(*this);
}

void Fiber::drop() {
    ++m_ticket;
    m_holds = 0;
    m_parked = false;
}

void Fiber::giveUpAt(Loop& loop, Time deadline) {
    loop.at(deadline, [wait = waker()] { wait.wake(false); });
}

void Fiber::release() {
    assert(m_holds > 0);
    if (--m_holds == 0 && std::exchange(m_parked, false)) {
        m_runQueue->admit(*this);
    }
}

void RunQueue::release() {
    assert(held());
    if (--m_holds == 0) {
        drainSoon();
    }
}

void RunQueue::drainSoon() {
    m_drainDue = true;
    m_loop.defer([this] { drain(); });
}

void RunQueue::drain() {
    constexpr std::size_t fibersPerTick = 8;
    std::size_t taken = 0;
    while (taken < m_ready.size() && !held()) {
        if (taken % fibersPerTick == 0) {
            m_tick();
        }
        const Waker next = m_ready[taken++];
        if (!next.pending()) {
            continue;
        }
        if (next.fiber->m_holds > 0) {
            next.fiber->m_parked = true;
        } else {
            m_run(*next.fiber);
        }
    }
    m_ready.erase(m_ready.begin(), m_ready.begin() + static_cast<std::ptrdiff_t>(taken));
    m_drainDue = false;
}

} // namespace cachestorm
