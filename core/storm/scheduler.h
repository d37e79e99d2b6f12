#pragma once

#include "core/storm/traffic.h"

#include <map>

namespace cachestorm {

/// Plays scheduled actions and arrivals in one order: actions first, then that moment's arrivals.
class Scheduler {
public:
    /// Calls `done`, at once or later, when it has taken effect. Until then nothing else is played.
    using Act = std::function<void(const Loop::Callback& done)>;

    Scheduler(const TrafficSite& site, Traffic::Write write);

    [[nodiscard]] Traffic& traffic() { return m_traffic; }

    /// Actions for one moment are played in the order added.
    void add(Time at, Act act);
    /// Plays the actions of time zero before the clock starts. Blocks while the loop turns.
    void playOpening();
    void start();
    /// The traffic has changed.
    void wake();

private:
    [[nodiscard]] Time nextAct() const { return m_acts.empty() ? never : m_acts.begin()->first; }
    void playNextAct(Duration patience);
    void play();

    TrafficSite m_site;
    Traffic m_traffic;
    std::multimap<Time, Act> m_acts;
    bool m_started = false;
    Time m_alarm = never;
    Time m_nextBatch{};
    std::uint64_t m_actsBegun = 0;
    std::uint64_t m_actsSettled = 0;
};

} // namespace cachestorm
