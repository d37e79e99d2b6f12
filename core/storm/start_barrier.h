#pragma once

#include <barrier>
#include <chrono>
#include <mutex>
#include <utility>

namespace cachestorm {

/// Lets the variants' threads agree on moments, so that their clocks start together.
class StartBarrier {
public:
    using Moment = std::chrono::steady_clock::time_point;

    explicit StartBarrier(std::ptrdiff_t variants) : m_barrier(variants, Settle{this}) {}

    /// Waits for every variant, and returns the latest moment that any proposed.
    Moment latest(Moment proposal) {
        {
            const std::scoped_lock lock(m_mutex);
            m_proposed = std::max(m_proposed, proposal);
        }
        m_barrier.arrive_and_wait();
        return m_agreed;
    }

    /// Waits for every variant, and returns whether any said yes.
    bool any(bool yes) { return latest(yes ? Moment::max() : Moment()) == Moment::max(); }

    /// The others wait for this variant no more.
    void withdraw() { m_barrier.arrive_and_drop(); }

private:
    struct Settle {
        StartBarrier* barrier;

        void operator()() const noexcept {
            barrier->m_agreed = std::exchange(barrier->m_proposed, {});
        }
    };

    std::barrier<Settle> m_barrier;
    std::mutex m_mutex;
    Moment m_proposed;
    Moment m_agreed;
};

} // namespace cachestorm
