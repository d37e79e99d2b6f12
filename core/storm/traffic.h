#pragma once

#include "core/node/environment.h"

#include <queue>

namespace cachestorm {

/// Points in time at a rate that may change: evenly spaced from time zero, or Poisson.
class Pulse {
public:
    Pulse(double rate, Arrivals arrivals, Random random);

    [[nodiscard]] Time next() const { return m_next; }
    void advance();
    void setRate(double rate, Time at);
    /// Drops the points before `time`.
    void skipTo(Time time);

private:
    void place();

    double m_rate;
    bool m_even;
    Random m_random;
    Time m_base{};
    double m_position = 0; ///< Of the next point, in mean gaps since the base.
    Time m_next{};
};

/// Decides when each read and write arrives, and for which key.
class Traffic {
public:
    using Write = std::function<void(KeyId)>;

    /// `onEarlier` tells that next() may have moved forward in time.
    Traffic(Environment& environment, Write write, Loop::Callback onEarlier);

    /// `never` when no arrival is planned.
    [[nodiscard]] Time next() const;
    /// Makes the arrival planned for next().
    void fire();

    void burst(std::int64_t count, Time at);
    /// Takes in changed settings.
    void retune(Time at);
    /// No more arrivals.
    void stop() { m_end = Time::zero(); }

private:
    struct Burst {
        Time at;
        std::int64_t left;
    };

    [[nodiscard]] Time nextBurst() const { return m_bursts.empty() ? never : m_bursts.front().at; }
    [[nodiscard]] Time nextUser() const { return m_thinkers.empty() ? never : m_thinkers.top(); }
    KeyId drawReadKey();
    void think(Time from);
    void onUserAnswered(Outcome outcome);
    bool shedIfFarBehind(Pulse& pulse);

    Environment& m_environment;
    const Settings::Traffic& m_settings;
    Write m_write;
    Loop::Callback m_onEarlier;
    Time m_end;
    Pulse m_reads;
    Pulse m_writes;
    Random m_readKeys;
    Random m_writtenKeys;
    Random m_thinking;
    std::deque<Burst> m_bursts;
    std::priority_queue<Time, std::vector<Time>, std::greater<>> m_thinkers;
    std::int64_t m_users = 0;
};

} // namespace cachestorm
