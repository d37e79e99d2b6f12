#pragma once

#include <cstdint>
#include <deque>

namespace cachestorm {

/// From 1 on each node, as Java numbers its threads.
enum class ThreadId : std::uint64_t { None = 0 };

/// Says which thread takes the next task: the one that has been idle longest.
class ThreadPool {
public:
    /// `started` counts the threads of all of the node's pools.
    explicit ThreadPool(std::uint64_t& started) : m_started(started) {}

    [[nodiscard]] std::int64_t busy() const { return m_busy; }

    /// The pool has `atFirst` threads from the start, and adds one whenever none is idle.
    ThreadId take(std::int64_t atFirst) {
        const bool isNew = m_idle.empty() || m_busy + std::ssize(m_idle) < atFirst;
        ++m_busy;
        if (isNew) {
            return ThreadId{++m_started};
        }
        const ThreadId thread = m_idle.front();
        m_idle.pop_front();
        return thread;
    }

    /// A thread ends if the pool has more than `most`.
    void giveBack(ThreadId thread, std::int64_t most) {
        if (--m_busy + std::ssize(m_idle) < most) {
            m_idle.push_back(thread);
        }
    }

    void clear() {
        m_idle.clear();
        m_busy = 0;
    }

private:
    std::uint64_t& m_started;
    std::deque<ThreadId> m_idle;
    std::int64_t m_busy = 0;
};

} // namespace cachestorm
