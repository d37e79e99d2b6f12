#pragma once

#include "core/locks/lock_state.h"
#include "core/node/lab.h"
#include "core/servers/provider.h"
#include "core/storm/live_settings.h"
#include "core/storm/scheduler.h"
#include "core/storm/writer.h"

namespace cachestorm {

/// Makes one variant's events happen, notes them, and undoes them when their time is up.
class EventInjector {
public:
    EventInjector(Lab& lab, Scheduler& scheduler, Keyspace& keyspace, Writer& writer,
                  Deployment& deployment)
        : m_lab(lab), m_scheduler(scheduler), m_keyspace(keyspace), m_writer(writer),
          m_deployment(deployment) {}

    void schedule(const Event& event);
    /// Applies at once an event that the user injected.
    void inject(Event event);

private:
    /// An event about to take effect, with the request that reached its step, if it has one.
    struct DueEvent {
        Event event;
        Time at;
        bool byHand = false;
        Job* job = nullptr;
        Writer::Committed write{}; ///< In place of the job, at the step `committed`.
    };
    using Undo = Loop::Callback;

    void begin(const DueEvent& due, const Loop::Callback& done);
    void perform(const DueEvent& due, const Loop::Callback& done);
    /// Returns how to undo it, or nothing if it is over at once.
    Undo act(const DueEvent& due, Node& node, const Loop::Callback& done);
    void write(const DueEvent& due, const Loop::Callback& done);
    Undo drop(const DueEvent& due, Node& node);
    Undo killRedis(const Event& event);
    void resize();

    [[nodiscard]] Job* holder() const { return m_lab.holders.worker(); }
    [[nodiscard]] Node& targetOf(const DueEvent& due) const;

    Lab& m_lab;
    Scheduler& m_scheduler;
    Keyspace& m_keyspace;
    Writer& m_writer;
    Deployment& m_deployment;
    LiveSettings m_settings{m_lab.settings, m_scheduler, [this] { resize(); }};
    std::map<ServerId, int> m_kills;
    int m_cuts = 0;
};

} // namespace cachestorm
