#pragma once

#include "core/locks/claim.h"
#include "core/scenario/setting_changes.h"
#include "core/servers/provider.h"
#include "core/storm/agenda.h"
#include "core/storm/writer.h"

namespace cachestorm {

/// Makes one variant's events happen, notes them, and undoes them when their time is up.
class Director {
public:
    Director(Lab& lab, Agenda& agenda, Writer& writer, Deployment& deployment)
        : m_lab(lab), m_agenda(agenda), m_writer(writer), m_deployment(deployment) {}

    void schedule(const Event& event);
    /// An event by hand, now.
    void inject(Event event);

private:
    /// An event about to take effect, with the request that reached its step, if it has one.
    struct Cue {
        Event event;
        Time at;
        bool byHand = false;
        Job* job = nullptr;
    };
    using Undo = Loop::Callback;

    void begin(const Cue& cue, const Loop::Callback& done);
    void perform(const Cue& cue, const Loop::Callback& done);
    /// Returns how to undo it, or nothing if it is over at once.
    Undo act(const Cue& cue, Node& node, const Loop::Callback& done);
    Undo change(const Cue& cue);
    Undo killRedis(const Event& event);
    void retune(Time at);

    [[nodiscard]] Job* holder() const { return m_lab.holders.worker(); }
    [[nodiscard]] Node& targetOf(const Cue& cue) const;

    Lab& m_lab;
    Agenda& m_agenda;
    Writer& m_writer;
    Deployment& m_deployment;
    SettingChanges m_changes;
    std::map<ServerId, int> m_kills;
    int m_cuts = 0;
};

} // namespace cachestorm
