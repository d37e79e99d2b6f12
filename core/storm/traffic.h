#pragma once

#include "core/node/request_sink.h"
#include "core/runtime/random.h"
#include "core/storm/arrival_process.h"

#include <queue>

namespace cachestorm {

/// What traffic is played on: CacheStorm's own nodes, or a real program.
struct TrafficSite {
    Loop& loop;
    Settings& settings;
    Recorder& recorder;
    RequestSink& callers;
};

/// Decides when each read and write arrives, and for which key.
class Traffic {
public:
    using Write = std::function<void(KeyId)>;

    /// `onEarlier` tells that next() may have moved forward in time.
    Traffic(const TrafficSite& site, Write write, Loop::Callback onEarlier);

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
    void onUserAnswered(Outcome outcome, Duration latency);
    bool shedIfFarBehind(ArrivalProcess& process);

    TrafficSite m_site;
    const Settings::Traffic& m_settings;
    Write m_write;
    Loop::Callback m_onEarlier;
    Time m_end;
    ArrivalProcess m_reads;
    ArrivalProcess m_writes;
    Random m_readKeys;
    Random m_writtenKeys;
    Random m_thinking;
    std::deque<Burst> m_bursts;
    std::priority_queue<Time, std::vector<Time>, std::greater<>> m_thinkers;
    std::int64_t m_users = 0;
};

} // namespace cachestorm
