#pragma once

#include "core/text/clock_kind.h"
#include "core/text/units.h"

#include <functional>
#include <memory>
#include <optional>

namespace boost::asio {
class io_context;
}

namespace cachestorm {

/// One thread's event loop: sockets, timers, and work put off until the end of a turn.
/// Whoever hands it a callback keeps what the callback uses alive, or guards it.
class Loop {
public:
    using Callback = std::function<void()>;

    using Moment = std::chrono::steady_clock::time_point;

    /// On the virtual clock it serves no sockets and no `post`, and it starts long before time
    /// zero.
    explicit Loop(ClockKind clock = ClockKind::Real);
    ~Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    [[nodiscard]] bool isVirtual() const { return m_virtualMoment.has_value(); }
    [[nodiscard]] Moment moment() const {
        return m_virtualMoment ? *m_virtualMoment : std::chrono::steady_clock::now();
    }
    [[nodiscard]] Time now() const { return std::chrono::floor<Time>(moment() - m_origin); }
    /// Makes `origin` time zero. Timers already set keep their moments.
    void setOrigin(Moment origin) { m_origin = origin; }

    /// Timers due at one moment fire in the order set. None can be cancelled.
    void at(Time when, Callback callback);
    void after(Duration delay, Callback callback) { at(now() + delay, std::move(callback)); }
    /// Runs after this turn's replies and timers. Connections use it to flush their commands.
    void defer(Callback callback);
    /// The only call that is safe from another thread.
    void post(Callback callback);

    /// Runs the loop until `done` holds. An exception from a callback passes through.
    void runUntil(const std::function<bool()>& done);
    /// The same with a limit; false if that came first.
    bool runUntil(const std::function<bool()>& done, Duration limit);

    boost::asio::io_context& io();

private:
    void awaitSockets();
    void jumpToNextTimer();

    struct State;
    std::unique_ptr<State> m_state;
    std::optional<Moment> m_virtualMoment;
    Moment m_origin = std::chrono::steady_clock::now();
};

} // namespace cachestorm
