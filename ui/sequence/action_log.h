#pragma once

#include "ui/sequence/actions.h"

#include <set>

namespace cachestorm {

inline constexpr std::size_t mostWrites = 2;

struct ActorTrace {
    std::size_t actor = 0;
    std::size_t index = 0;
    std::vector<TraceRow> rows;
};

/// Actions as they are collected, each matched with the row of a trace that it stands for.
class ActionLog {
public:
    ActionLog(const Analysis& analysis, const SequenceScope& scope);

    [[nodiscard]] std::size_t writer() const { return m_scope.requests.size(); }
    [[nodiscard]] std::optional<std::size_t> actorOf(RequestId request) const;
    [[nodiscard]] const std::vector<ActorTrace>& traces() const { return m_traces; }
    [[nodiscard]] bool uses(TracePosition row) const {
        return m_used.contains({row.trace, row.row});
    }
    [[nodiscard]] std::vector<Action>& actions() { return m_actions; }

    /// Gives the action the latest of its actor's rows at those steps. Drops it if another action
    /// has that row, as the replies of Redlock's servers do.
    void add(Action action, Time noted, std::initializer_list<Step> steps);
    /// Something that happened to an actor, wherever its code was.
    void addNote(Action action);
    /// Steps can share a moment or be moved a little, and one trace's must still keep their order.
    void keepTraceOrder();

private:
    const History& m_history;
    const SequenceScope& m_scope;
    std::vector<ActorTrace> m_traces;
    std::vector<Action> m_actions;
    std::set<std::pair<std::size_t, std::size_t>> m_used;
};

/// Queries, fills, writes and stale answers.
void addDataActions(const History& history, const SequenceScope& scope, ActionLog& log);

} // namespace cachestorm
