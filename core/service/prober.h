#pragma once

#include "core/service/probe.h"
#include "core/service/service_faults.h"

#include <initializer_list>
#include <memory>
#include <optional>

namespace cachestorm {

/// Plays one probe on a program that has started up, and records it.
class Prober {
public:
    Prober(ServiceLab& lab, Probe probe) : m_lab(lab), m_faults(lab), m_result{.probe = probe} {}

    /// Blocks while the loop turns. Throws Error if the program exits or the lab is stopped.
    ProbeResult play();

private:
    /// A fault that begins when the program comes to a step.
    struct Ambush {
        bool sprung = false;
        Loop::Callback end;
    };

    [[nodiscard]] std::optional<Message> obstacle() const;
    [[nodiscard]] bool settle();

    void burst();
    void slowLoad();
    void pause();
    void crash();
    void absentId();
    void redisDown();
    void writeRace();

    ServiceFaults::Undo inject(const Event& event);
    void ask(NodeId node, KeyId key = KeyId::Hot);
    void awaitAnswers(std::uint64_t left = 0, Duration limit = never);
    /// Removes the hot key, asks the node for it, and waits for the step. Without a fault only the
    /// step's reply is held, until `end`.
    std::shared_ptr<Ambush> ambush(NodeId node, std::vector<Step> steps,
                                   std::optional<EventKind> fault);
    /// Waits out a short lease, and removes a long one. Returns what to say about that.
    Message runOutLock();

    /// Ends the recording, and keeps the findings of these kinds.
    void finish(std::initializer_list<FindingKind> kinds);
    [[nodiscard]] bool found(FindingKind kind) const;
    [[nodiscard]] const History& history() const;
    void conclude(bool broke, const Message& ifBroke, const Message& ifHeld);
    void giveUp(const Message& why);

    ServiceLab& m_lab;
    ServiceFaults m_faults;
    ProbeResult m_result;
};

} // namespace cachestorm
