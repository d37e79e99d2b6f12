#include "ui/sequence/action_log.h"

#include <algorithm>
#include <map>

namespace cachestorm {
namespace {

class DataActions {
public:
    DataActions(const History& history, const SequenceScope& scope, ActionLog& log)
        : m_history(history), m_scope(scope), m_log(log) {}

    void addAll() {
        // Where only fills were seen, nothing shows when a query was sent.
        if (m_history.header().observes(Metric::DbPeak)) {
            addQueries();
        }
        addDataEvents();
        addStaleAnswers();
    }

private:
    void addQueries() {
        std::map<std::uint32_t, RequestId> underWay;
        std::map<std::uint32_t, std::size_t> shown;
        Action more{.kind = ActionKind::MoreQueries};
        for (const QueryEvent& event : m_history.queries()) {
            if (event.key != m_scope.key) {
                continue;
            }
            if (event.kind != QueryEventKind::Sent) {
                underWay.erase(event.number);
                if (const auto found = shown.find(event.number); found != shown.end()) {
                    Action& query = m_log.actions()[found->second];
                    query.length = event.at - query.at;
                    query.outcome = event.kind == QueryEventKind::Found   ? Outcome::Served
                                    : event.kind == QueryEventKind::NoRow ? Outcome::NotFound
                                                                          : Outcome::Failed;
                }
                continue;
            }
            const auto actor = m_log.actorOf(event.request);
            if (m_scope.range.contains(event.at) && actor) {
                const std::size_t index = m_log.actions().size();
                m_log.add({.kind = ActionKind::Queried,
                           .at = event.at,
                           .actor = actor,
                           .other = underWay.empty() ? RequestId::None : underWay.begin()->second},
                          event.at, {Step::Query});
                if (index < m_log.actions().size()) {
                    shown[event.number] = index;
                }
            } else if (m_scope.range.contains(event.at) && !underWay.empty()) {
                more.at = event.at;
                ++more.count;
            }
            underWay[event.number] = event.request;
        }
        if (more.count > 0) {
            m_log.actions().push_back(more);
        }
    }

    void addOwnDataEvent(Action action, const DataEvent& event, std::uint32_t rowVersion) {
        if (event.kind == DataEventKind::Incremented) {
            action.kind = ActionKind::WroteBack;
            m_log.add(action, event.at, {Step::WriteBack});
        } else if (event.kind == DataEventKind::Filled ||
                   event.kind == DataEventKind::FillRefused) {
            action.kind =
                event.kind == DataEventKind::Filled ? ActionKind::Filled : ActionKind::FillRefused;
            action.otherVersion = rowVersion;
            action.versionKnown = m_history.header().observes(Metric::StaleOverwrites);
            m_log.add(action, event.at, {Step::Fill, Step::SetNullMarker});
        }
    }

    void addDataEvents() {
        using enum DataEventKind;
        std::uint32_t rowVersion = 1;
        std::size_t writes = 0;
        Time expires = never;
        const auto expireBy = [&](Time now) {
            if (expires <= now) {
                m_log.actions().push_back({.kind = ActionKind::ValueExpired, .at = expires});
                expires = never;
            }
        };
        bool byWriter = false;
        for (const DataEvent& event : m_history.data()) {
            if (event.key != m_scope.key || event.at >= m_scope.range.to) {
                continue;
            }
            expireBy(event.at);
            const bool gone =
                event.kind == Invalidated || event.kind == MarkedExpired || event.kind == Removed;
            expires = event.kind == Filled ? event.expires : (gone ? never : expires);
            rowVersion = event.kind == Written ? event.version : rowVersion;
            const bool invalidates = event.kind == Invalidating || event.kind == InvalidatingFirst;
            byWriter = invalidates || (byWriter && event.kind != Removed);
            if (event.at < m_scope.range.from) {
                continue;
            }
            Action action{.at = event.at,
                          .actor = m_log.actorOf(event.request),
                          .version = event.version,
                          .otherVersion = event.replaced};
            writes += event.kind == Written ? 1 : 0;
            const bool updates = event.kind == Filled && event.node == NodeId::None && byWriter;
            if (event.kind == Written || invalidates || updates) {
                if (writes <= mostWrites) {
                    addWritersEvent(event, rowVersion);
                }
            } else if (event.kind == ReplicaRead && action.actor) {
                action.kind = ActionKind::ReadReplica;
                action.otherVersion = rowVersion;
                m_log.addNote(action);
            } else if (gone && byWriter) {
                if (const auto last = lastInvalidation();
                    last != m_log.actions().rend() && writes <= mostWrites) {
                    last->wentWrong = false;
                }
                byWriter = false;
            } else if (gone) {
                m_log.actions().push_back({.kind = event.kind == Removed ? ActionKind::ValueRemoved
                                                                         : ActionKind::ValueExpired,
                                           .at = event.sent > Time{} ? event.sent : event.at});
            } else if (action.actor) {
                addOwnDataEvent(action, event, rowVersion);
            }
        }
        expireBy(m_history.end());
    }

    void addWritersEvent(const DataEvent& event, std::uint32_t rowVersion) {
        Action action{.at = event.at, .actor = m_log.writer(), .version = event.version};
        if (event.kind == DataEventKind::Written) {
            action.kind = ActionKind::Wrote;
            m_log.add(action, event.at, {Step::Commit});
        } else if (event.kind == DataEventKind::Filled) {
            // What the writer announced as an invalidation was this update.
            if (const auto last = lastInvalidation(); last != m_log.actions().rend()) {
                m_log.actions().erase(std::prev(last.base()));
            }
            addOwnDataEvent(action, event, rowVersion);
        } else {
            action.kind = ActionKind::Invalidated;
            action.wentWrong = true;
            m_log.add(action, event.at, {Step::Invalidate});
        }
    }

    std::vector<Action>::reverse_iterator lastInvalidation() {
        return std::ranges::find(m_log.actions().rbegin(), m_log.actions().rend(),
                                 ActionKind::Invalidated, &Action::kind);
    }

    void addStaleAnswers() {
        Action stale{.kind = ActionKind::ServedStale};
        for (const StaleAnswers& answers : m_history.stale()) {
            if (answers.key == m_scope.key && m_scope.range.contains(answers.last) &&
                (stale.count == 0 || answers.served == stale.version)) {
                stale.at = answers.last;
                stale.version = answers.served;
                stale.otherVersion = answers.committed;
                stale.count += answers.count;
            }
        }
        if (stale.count > 0) {
            m_log.actions().push_back(stale);
        }
    }

    const History& m_history;
    const SequenceScope& m_scope;
    ActionLog& m_log;
};

} // namespace

void addDataActions(const History& history, const SequenceScope& scope, ActionLog& log) {
    DataActions(history, scope, log).addAll();
}

} // namespace cachestorm
