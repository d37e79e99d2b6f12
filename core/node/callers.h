#pragma once

#include "core/node/job.h"

#include <unordered_map>

namespace cachestorm {

/// The callers' side of every request: gives each exactly one outcome, and judges its staleness.
class Callers {
public:
    explicit Callers(Lab& lab);

    /// A request planned for `planned` goes to the next live node. Tick first.
    /// `fromUser`: a closed-loop user's, whose outcome is passed on to `onUserAnswered`.
    void arrive(KeyId key, Time planned, bool fromUser);
    /// Does nothing if the caller has given up already.
    void answer(Job& job, const Answer& answer);
    /// The run was stopped: what is still under way ends as unfinished.
    void abandonAll();
    void noteCommit(KeyId key, Time at) { m_commits[key].push_back(at); }

    [[nodiscard]] std::uint64_t unanswered() const { return m_unanswered; }

    std::function<void(Outcome, Duration latency)> onUserAnswered;

private:
    /// One try, with a request id of its own, since the last try may still be at work.
    void ask(KeyId key, Time planned, const Caller& caller, bool waited);
    /// False if the caller has no tries left.
    bool askAgain(KeyId key, Caller caller, bool waited);
    Node* nextLiveNode();
    void conclude(Outcome outcome, const Caller& caller);
    void classify(const Job& job, const Answer& answer);

    Lab& m_lab;
    DeadlineQueue<CallerTimeout> m_timeouts;
    /// For each row ever written, when versions 2, 3 and so on were committed.
    std::unordered_map<KeyId, std::vector<Time>> m_commits;
    std::uint64_t m_arrived = 0;
    std::uint64_t m_unanswered = 0;
    std::uint64_t m_betweenTries = 0;
    std::size_t m_nextNode = 0;
};

} // namespace cachestorm
