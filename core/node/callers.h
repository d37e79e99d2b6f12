#pragma once

#include "core/node/job.h"
#include "core/node/request_sink.h"

#include <unordered_map>

namespace cachestorm {

/// The callers' side of every request. It gives each request exactly one outcome, and decides
/// whether its answer was stale.
class Callers final : public RequestSink {
public:
    explicit Callers(Lab& lab);

    /// Does nothing if the caller has given up already.
    void answer(Job& job, const Answer& answer);
    /// The run was stopped: what is still under way ends as unfinished.
    void abandonAll();
    void noteCommit(KeyId key, Time at) { m_commits[key].push_back(at); }

private:
    void ask(KeyId key, Time planned, const Caller& caller, bool waited) override;
    Duration drawRetryDelay() override;
    Node* nextLiveNode();
    void classify(const Job& job, const Answer& answer);

    Lab& m_lab;
    DeadlineQueue<CallerTimeout> m_timeouts;
    /// For each row ever written, when versions 2, 3 and so on were committed.
    std::unordered_map<KeyId, std::vector<Time>> m_commits;
    std::size_t m_nextNode = 0;
};

} // namespace cachestorm
