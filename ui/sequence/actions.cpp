#include "ui/sequence/actions.h"

#include "ui/inspector/trace_search.h"

#include <algorithm>
#include <map>
#include <set>

namespace cachestorm {
namespace {

constexpr std::size_t mostWrites = 2;

class ActionCollector {
public:
    ActionCollector(const Analysis& analysis, const SequenceScope& scope)
        : m_analysis(analysis), m_history(analysis.history()), m_scope(scope) {
        for (std::size_t actor = 0; actor < scope.requests.size(); ++actor) {
            for (const std::size_t index : analysis.tracesOf(scope.requests[actor])) {
                m_traces.push_back({actor, index, m_history.traceRows(index)});
            }
        }
    }

    std::vector<Action> collect() {
        addLockEvents();
        addQueries();
        addDataEvents();
        addTraceRows();
        addLockEnds();
        addFaults();
        addStaleAnswers();
        std::erase_if(m_actions, [&](const Action& a) { return !m_scope.range.contains(a.at); });
        std::ranges::stable_sort(m_actions, {}, [](const Action& action) {
            const bool cause =
                action.kind == ActionKind::ValueExpired || action.kind == ActionKind::LockExpired;
            const int rank = action.kind == ActionKind::Missed ? 1 : 2;
            return std::pair(action.at, cause ? 0 : rank);
        });
        keepTraceOrder();
        return std::move(m_actions);
    }

private:
    struct ActorTrace {
        std::size_t actor = 0;
        std::size_t index = 0;
        std::vector<TraceRow> rows;
    };

    [[nodiscard]] std::optional<std::size_t> actorOf(RequestId request) const {
        const auto found = std::ranges::find(m_scope.requests, request);
        return found == m_scope.requests.end()
                   ? std::nullopt
                   : std::optional<std::size_t>(found - m_scope.requests.begin());
    }

    /// Gives the action the latest of its actor's rows at those steps. Drops it if another action
    /// has that row, as the replies of Redlock's servers do.
    void add(Action action, Time noted, std::initializer_list<Step> steps) {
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
        if (action.position &&
            !m_used.emplace(action.position->trace, action.position->row).second) {
            if (action.kind != ActionKind::Renewed) {
                return;
            }
            // A long trace has left this renewal out.
            action.row.reset();
        }
        m_actions.push_back(std::move(action));
    }

    /// Something that happened to an actor, wherever its code was.
    void addNote(Action action) {
        for (const ActorTrace& trace : m_traces) {
            const auto row = traceRowAt(trace.rows, action.at);
            if (trace.actor == action.actor && row) {
                action.position = {trace.index, *row};
            }
        }
        m_actions.push_back(std::move(action));
    }

    [[nodiscard]] const LockSpan* spanOf(HolderId holder) const {
        const auto found = std::ranges::find(m_scope.locks, holder, &LockSpan::holder);
        return found == m_scope.locks.end() ? nullptr : &*found;
    }

    void addGrant(Action action, const LockEvent& event) {
        action.kind = ActionKind::Granted;
        if (const LockSpan* span = spanOf(event.holder)) {
            action.at = span->held.from;
        }
        action.length = m_ttls.contains(event.holder) ? m_ttls[event.holder] : never;
        for (const LockSpan& span : m_scope.locks) {
            if (span.lost && span.request != event.request && span.believed.contains(event.at)) {
                action.other = span.request;
            }
        }
        add(action, event.at, {Step::TryLock, Step::AwaitLock});
    }

    void addDelete(Action action, const LockEvent& event) {
        action.kind = event.kind == LockEventKind::NotDeleted ? ActionKind::NothingReleased
                                                              : ActionKind::Released;
        const TimeRange underWay{event.sent, event.at + Duration(1)};
        for (const LockMark& mark : m_analysis.lockTrack(m_scope.key).wrongDeletes) {
            if (mark.request == event.request && underWay.contains(mark.at)) {
                action.kind = ActionKind::WrongDelete;
                action.other = mark.victim;
            }
        }
        for (const LockSpan& span : m_scope.locks) {
            const bool ended = span.holder == event.holder || span.request == action.other;
            if (ended && underWay.contains(span.held.to)) {
                action.at = span.held.to;
                action.length = ttlLeftAt(span.held.to);
            }
        }
        if (m_released.insert(event.holder).second) {
            add(action, event.at, {Step::Unlock});
        }
    }

    [[nodiscard]] Duration ttlLeftAt(Time end) const {
        const std::vector<TtlSegment>& segments = m_analysis.lockTrack(m_scope.key).ttl;
        const auto found = std::ranges::find_if(
            segments, [end](const TtlSegment& segment) { return segment.during.to == end; });
        return found == segments.end() || found->deadline == never ? never : found->deadline - end;
    }

    void addLockEvent(const LockEvent& event, std::size_t actor) {
        using enum LockEventKind;
        static const std::map<LockEventKind, std::pair<ActionKind, Step>> commands{
            {Expiring, {ActionKind::TtlSet, Step::ExpireLock}},
            {Renewed, {ActionKind::Renewed, Step::Renew}},
            {RenewalRefused, {ActionKind::RenewalRefused, Step::Renew}},
            {RenewalFailed, {ActionKind::RenewalFailed, Step::Renew}},
            {BlockedSelf, {ActionKind::BlockedSelf, Step::TryLock}},
            {Checked, {ActionKind::Checked, Step::CheckOwner}},
            {UnlockRefused, {ActionKind::UnlockRefused, Step::Unlock}}};
        Action action{.at = event.at, .actor = actor};
        if (event.kind == Set || event.kind == Extended || event.kind == Expiring) {
            m_ttls[event.holder] = event.ttl;
        }
        if (event.kind == Acquired || event.kind == Unheard) {
            addGrant(action, event);
        } else if (event.kind == Deleted || event.kind == DeletedAny || event.kind == NotDeleted ||
                   (event.kind == Unlocking && m_history.header().lockQuorum == 0)) {
            addDelete(action, event);
        } else if (event.kind == Abandoned) {
            action.kind = ActionKind::Abandoned;
            addNote(action);
        } else if (const auto found = commands.find(event.kind); found != commands.end()) {
            action.kind = found->second.first;
            action.length = m_ttls.contains(event.holder) ? m_ttls[event.holder] : never;
            add(action, event.at, {found->second.second});
        }
    }

    void addLockEvents() {
        const KeyId lock = m_history.header().lockOf(m_scope.key);
        for (const LockEvent& event : m_history.locks()) {
            if (event.key == lock && m_scope.range.contains(event.at)) {
                if (const auto actor = actorOf(event.request)) {
                    addLockEvent(event, *actor);
                }
            }
        }
    }

    void addLockEnds() {
        static const std::map<LockEnd, ActionKind> kinds{
            {LockEnd::Expired, ActionKind::LockExpired},
            {LockEnd::Removed, ActionKind::LockRemoved},
            {LockEnd::ServerLost, ActionKind::LockLostWithServer}};
        for (const LockSpan& span : m_scope.locks) {
            if (const auto actor = actorOf(span.request); actor && kinds.contains(span.end)) {
                addNote({.kind = kinds.at(span.end),
                         .at = span.held.to,
                         .actor = actor,
                         .count = span.lost ? 1U : 0U});
            }
        }
    }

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
                    Action& query = m_actions[found->second];
                    query.length = event.at - query.at;
                    query.outcome = event.kind == QueryEventKind::Found   ? Outcome::Served
                                    : event.kind == QueryEventKind::NoRow ? Outcome::NotFound
                                                                          : Outcome::Failed;
                }
                continue;
            }
            const auto actor = actorOf(event.request);
            if (m_scope.range.contains(event.at) && actor) {
                const std::size_t index = m_actions.size();
                add({.kind = ActionKind::Queried,
                     .at = event.at,
                     .actor = actor,
                     .other = underWay.empty() ? RequestId::None : underWay.begin()->second},
                    event.at, {Step::Query});
                if (index < m_actions.size()) {
                    shown[event.number] = index;
                }
            } else if (m_scope.range.contains(event.at) && !underWay.empty()) {
                more.at = event.at;
                ++more.count;
            }
            underWay[event.number] = event.request;
        }
        if (more.count > 0) {
            m_actions.push_back(more);
        }
    }

    void addOwnDataEvent(Action action, const DataEvent& event, std::uint32_t rowVersion) {
        if (event.kind == DataEventKind::Incremented) {
            action.kind = ActionKind::WroteBack;
            add(action, event.at, {Step::WriteBack});
        } else if (event.kind == DataEventKind::Filled ||
                   event.kind == DataEventKind::FillRefused) {
            action.kind =
                event.kind == DataEventKind::Filled ? ActionKind::Filled : ActionKind::FillRefused;
            action.otherVersion = rowVersion;
            add(action, event.at, {Step::Fill, Step::SetNullMarker});
        }
    }

    void addDataEvents() {
        using enum DataEventKind;
        const std::size_t writer = m_scope.requests.size();
        std::uint32_t rowVersion = 1;
        std::size_t writes = 0;
        Time expires = never;
        const auto expireBy = [&](Time now) {
            if (expires <= now) {
                m_actions.push_back({.kind = ActionKind::ValueExpired, .at = expires});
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
            byWriter = event.kind == Invalidating || (byWriter && event.kind != Removed);
            if (event.at < m_scope.range.from) {
                continue;
            }
            Action action{.at = event.at,
                          .actor = actorOf(event.request),
                          .version = event.version,
                          .otherVersion = event.replaced};
            if (event.kind == Written && ++writes <= mostWrites) {
                m_actions.push_back({.kind = ActionKind::Wrote,
                                     .at = event.at,
                                     .actor = writer,
                                     .version = event.version});
            } else if (event.kind == Invalidating && writes <= mostWrites) {
                m_actions.push_back(
                    {.kind = ActionKind::Invalidated, .at = event.at, .actor = writer});
            } else if (gone && byWriter) {
                noteInvalidated();
                byWriter = false;
            } else if (gone) {
                m_actions.push_back({.kind = event.kind == Removed ? ActionKind::ValueRemoved
                                                                   : ActionKind::ValueExpired,
                                     .at = event.sent > Time{} ? event.sent : event.at});
            } else if (action.actor) {
                addOwnDataEvent(action, event, rowVersion);
            }
        }
        expireBy(m_history.end());
    }

    /// The writer's last invalidation found a value.
    void noteInvalidated() {
        const auto last = std::ranges::find(m_actions.rbegin(), m_actions.rend(),
                                            ActionKind::Invalidated, &Action::kind);
        if (last != m_actions.rend()) {
            last->count = 1;
        }
    }

    /// Replies on different connections are noted in any order, so a refusal is put after the
    /// grant that caused it.
    void placeRefusal(Action& action, const TraceRow& row) const {
        constexpr Duration slack = std::chrono::milliseconds(2);
        const Time answered = row.end == never ? row.start : row.end;
        for (const LockSpan& span : m_scope.locks) {
            if (span.held.from <= answered + slack && span.held.to > row.start &&
                actorOf(span.request) != action.actor && action.other == RequestId::None) {
                action.at = std::max(row.start, span.held.from);
                action.other = span.request;
            }
        }
    }

    /// What leaves no record of its own.
    [[nodiscard]] std::optional<Action> actionOf(const ActorTrace& trace, std::size_t index) const {
        const TraceRow& row = trace.rows[index];
        Action action{.kind = ActionKind::Other,
                      .at = row.start,
                      .actor = trace.actor,
                      .row = row,
                      .position = TracePosition{trace.index, index},
                      .outcome = m_history.traces()[trace.index].outcome};
        const bool reads = row.step == Step::ReadCache || row.step == Step::ReadAgain ||
                           row.step == Step::DoubleCheck;
        if (row.step == Step::Answer) {
            action.kind = ActionKind::NotAnswered;
            return action.outcome && !isAnswered(*action.outcome) ? std::optional(action)
                                                                  : std::nullopt;
        }
        if (row.result == RowResult::Error || (row.end == never && !row.command.empty())) {
            return action;
        }
        if (reads && row.command.starts_with("GET")) {
            action.kind = row.result == RowResult::Value ? ActionKind::Hit : ActionKind::Missed;
            action.at = action.kind == ActionKind::Hit ? row.end : row.start;
        } else if (row.step == Step::TryLock) {
            action.kind = ActionKind::Refused;
            placeRefusal(action, row);
        } else if (row.step == Step::CheckOwner) {
            action.kind = ActionKind::CheckFailed;
        } else if (row.step == Step::AwaitLock || row.step == Step::ReadAgain ||
                   (row.command.empty() && row.step != Step::HandOff &&
                    row.step != Step::JoinFlight && row.reply != "false")) {
            return std::nullopt;
        }
        return action;
    }

    void addTraceRows() {
        for (const ActorTrace& trace : m_traces) {
            for (std::size_t row = 0; row < trace.rows.size(); ++row) {
                if (const auto action = actionOf(trace, row);
                    action && !m_used.contains({trace.index, row})) {
                    m_actions.push_back(*action);
                }
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> actorHitBy(const FiredEvent& fault) const {
        if (const auto actor = actorOf(fault.request);
            actor || fault.event.kind == EventKind::Hang) {
            return actor;
        }
        for (const LockSpan& span : m_scope.locks) {
            if (span.node == fault.node && span.extent().contains(fault.at)) {
                return actorOf(span.request);
            }
        }
        return std::nullopt;
    }

    void addFaults() {
        using enum EventKind;
        for (const auto& [during, fault] : m_analysis.eventSpans()) {
            const EventKind kind = fault.event.kind;
            const auto actor = hitsNode(kind) || kind == Hang ? actorHitBy(fault) : std::nullopt;
            if (!actor && kind != KillRedis && kind != CutReplica && kind != FailDb) {
                continue;
            }
            addNote({.kind = ActionKind::Fault,
                     .at = during.from,
                     .actor = actor,
                     .length = during.to == never ? never : during.length(),
                     .event = fault.event});
        }
        for (const ServerTrack& server : m_analysis.serverTracks()) {
            for (const Time at : server.promotions) {
                m_actions.push_back({.kind = ActionKind::Promoted, .at = at});
            }
        }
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
            m_actions.push_back(stale);
        }
    }

    /// Steps can share a moment or be moved a little, and one trace's must still keep their order.
    void keepTraceOrder() {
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

    const Analysis& m_analysis;
    const History& m_history;
    const SequenceScope& m_scope;
    std::vector<ActorTrace> m_traces;
    std::vector<Action> m_actions;
    std::set<std::pair<std::size_t, std::size_t>> m_used;
    std::map<HolderId, Duration> m_ttls;
    std::set<HolderId> m_released;
};

/// Keeps the first of an actor's retries, and its first two renewals and its last.
std::vector<Action> thinned(std::vector<Action> actions) {
    using Repeated = std::pair<std::optional<std::size_t>, ActionKind>;
    std::map<Repeated, std::uint64_t> totals;
    for (const Action& action : actions) {
        ++totals[{action.actor, action.kind}];
    }
    std::map<Repeated, std::uint64_t> seen;
    std::vector<Action> kept;
    for (Action& action : actions) {
        const Repeated repeated{action.actor, action.kind};
        const std::uint64_t nth = ++seen[repeated];
        bool keep = nth <= 4;
        if (action.kind == ActionKind::Renewed) {
            action.count = nth;
            keep = nth <= 2 || nth == totals[repeated];
        } else if (action.kind == ActionKind::Refused || action.kind == ActionKind::RenewalFailed) {
            action.count = totals[repeated];
            keep = nth == 1;
        } else if (action.kind == ActionKind::Missed) {
            keep = action.row->step != Step::ReadAgain;
        }
        if (keep) {
            kept.push_back(std::move(action));
        }
    }
    return kept;
}

} // namespace

std::vector<Action> actionsIn(const Analysis& analysis, const SequenceScope& scope) {
    return thinned(ActionCollector(analysis, scope).collect());
}

} // namespace cachestorm
