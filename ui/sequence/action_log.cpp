#include "ui/sequence/action_log.h"

#include "ui/inspector/trace_search.h"

#include <algorithm>

namespace cachestorm {

ActionLog::ActionLog(const Analysis& analysis, const SequenceScope& scope)
    : m_history(analysis.history()), m_scope(scope) {
    for (std::size_t actor = 0; actor < scope.requests.size(); ++actor) {
        for (const std::size_t index : analysis.tracesOf(scope.requests[actor])) {
            m_traces.push_back({actor, index, m_history.traceRows(index)});
        }
    }
    // The binlog's reader has a trace of its own, beside that of the write.
    const std::size_t most = m_traces.size() + (2 * mostWrites);
    for (std::size_t i = 0; i < m_history.traces().size() && m_traces.size() < most; ++i) {
        const TraceSummary& trace = m_history.traces()[i];
        if (trace.isWrite() && trace.key == scope.key && trace.start < scope.range.to &&
            trace.end >= scope.range.from) {
            m_traces.push_back({writer(), i, m_history.traceRows(i)});
        }
    }
}

std::optional<std::size_t> ActionLog::actorOf(RequestId request) const {
    const auto found = std::ranges::find(m_scope.requests, request);
    return found == m_scope.requests.end()
               ? std::nullopt
               : std::optional<std::size_t>(found - m_scope.requests.begin());
}

void ActionLog::add(Action action, Time noted, std::initializer_list<Step> steps) {
    for (const ActorTrace& trace : m_traces) {
        for (std::size_t i = 0; trace.actor == action.actor && i < trace.rows.size(); ++i) {
            const TraceRow& row = trace.rows[i];
            if (row.start <= noted && std::ranges::count(steps, row.step) > 0 &&
                (!action.row || action.row->start <= row.start)) {
                action.row = row;
                action.position = {trace.index, i};
            }
        }
    }
    if (action.position && !m_used.emplace(action.position->trace, action.position->row).second) {
        if (action.kind != ActionKind::Renewed && action.actor != writer()) {
            return;
        }
        // A long trace has left this renewal out, or this write was not sampled.
        action.row.reset();
    }
    m_actions.push_back(std::move(action));
}

void ActionLog::addNote(Action action) {
    for (const ActorTrace& trace : m_traces) {
        const auto row = traceRowAt(trace.rows, action.at);
        if (trace.actor == action.actor && row) {
            action.position = {trace.index, *row};
        }
    }
    m_actions.push_back(std::move(action));
}

void ActionLog::keepTraceOrder() {
    for (const ActorTrace& trace : m_traces) {
        std::vector<std::size_t> places;
        std::vector<Action> own;
        for (std::size_t i = 0; i < m_actions.size(); ++i) {
            const Action& action = m_actions[i];
            if (action.row && action.position->trace == trace.index &&
                action.row->step != Step::Renew) {
                places.push_back(i);
                own.push_back(action);
            }
        }
        std::ranges::stable_sort(own, {}, [](const Action& a) { return a.position->row; });
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i].at = m_actions[places[i]].at;
            m_actions[places[i]] = own[i];
        }
    }
}

} // namespace cachestorm
