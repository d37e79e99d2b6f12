#pragma once

#include "core/analysis/audits/wait_tracer.h"

#include <map>

namespace cachestorm {

/// Gives each request that was degraded or failed its root cause.
class UnansweredAudit {
public:
    struct Group {
        RootCause root; ///< Of the first.
        RequestId firstRequest{};
        Time arrived{};
        TimeRange ended; ///< From the first to the last.
        std::uint64_t degraded = 0;
        std::uint64_t failed = 0;
        Duration longestFault{};
    };

    UnansweredAudit(const History& history, const EventLog& events)
        : m_history(history), m_events(events), m_waits(history, events),
          m_records(history.unanswered()) {}

    void update();

    [[nodiscard]] const std::map<Cause, Group>& groups() const { return m_groups; }

private:
    RootCause rootOf(const Unanswered& requests);
    RootCause rootOfTimeout(const Unanswered& requests);
    RootCause rootInProgram(const Unanswered& requests, Cause otherwise);
    RootCause rootOfNoThread(const Unanswered& requests);
    [[nodiscard]] RootCause rootOfRefusal(const Unanswered& requests) const;

    const History& m_history;
    const EventLog& m_events;
    WaitTracer m_waits;
    Cursor<Unanswered> m_records;
    std::map<Cause, Group> m_groups;
};

} // namespace cachestorm
