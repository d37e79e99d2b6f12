#include "ui/sequence/actions.h"

#include "ui/sequence/action_log.h"

#include <algorithm>
#include <map>
#include <set>

namespace cachestorm {
namespace {

/// Of steps that share a moment, what frees the lock comes before a grant, and a grant before what
/// follows from it.
int rankWithinMoment(ActionKind kind) {
    using enum ActionKind;
    constexpr std::array first{ValueExpired, LockExpired, Wrote,    Invalidated,
                               Filled,       WroteBack,   Released, WrongDelete};
    if (std::ranges::count(first, kind) > 0) {
        return 0;
    }
    return kind == Granted ? 1 : 2;
}

class ActionCollector {
public:
    ActionCollector(const Analysis& analysis, const SequenceScope& scope)
        : m_analysis(analysis), m_history(analysis.history()), m_scope(scope),
          m_log(analysis, scope) {}
    std::vector<Action> collect() {
        addLockEvents();
        addDataActions(m_history, m_scope, m_log);
        addTraceRows();
        addLockEnds();
        addFaults();
        std::erase_if(m_log.actions(),
                      [&](const Action& a) { return !m_scope.range.contains(a.at); });
        std::ranges::stable_sort(m_log.actions(), {}, [](const Action& action) {
            return std::pair(action.at, rankWithinMoment(action.kind));
        });
        m_log.keepTraceOrder();
        return std::move(m_log.actions());
    }

private:
    [[nodiscard]] const LockSpan* spanOf(HolderId holder) const {
        const auto found = std::ranges::find(m_scope.locks, holder, &LockSpan::holder);
        return found == m_scope.locks.end() ? nullptr : &*found;
    }

    void addGrant(Action action, const LockEvent& event) {
        action.kind =
            event.kind == LockEventKind::Reentered ? ActionKind::Reentered : ActionKind::Granted;
        action.wentWrong = event.kind == LockEventKind::Unheard;
        m_holders.insert(event.holder);
        if (const LockSpan* span = spanOf(event.holder)) {
            action.at = span->held.from;
        }
        action.length = m_ttls.contains(event.holder) ? m_ttls[event.holder] : never;
        for (const LockSpan& span : m_scope.locks) {
            if (span.lost && span.request != event.request && span.believed.contains(event.at)) {
                action.other = span.request;
            }
        }
        m_log.add(action, event.at, {Step::TryLock, Step::AwaitLock});
    }

    void addDelete(Action action, const LockEvent& event) {
        action.kind = event.kind == LockEventKind::NotDeleted ? ActionKind::NothingReleased
                                                              : ActionKind::Released;
        // Only one of Redlock's servers need have had the key.
        if (const LockSpan* own = spanOf(event.holder);
            own != nullptr && own->end == LockEnd::Released) {
            action.kind = ActionKind::Released;
        }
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
            }
        }
        // Replies on different connections are noted in any order, and the next grant came later.
        for (const LockSpan& next : m_scope.locks) {
            if (next.holder != event.holder && underWay.contains(next.held.from) &&
                action.kind == ActionKind::Released) {
                action.at = std::min(action.at, next.held.from);
            }
        }
        if (m_holders.erase(event.holder) > 0 || action.kind == ActionKind::WrongDelete) {
            m_log.add(action, event.at, {Step::Unlock});
        }
    }

    [[nodiscard]] bool holdsForEver(std::optional<std::size_t> actor, Time at) const {
        return m_history.header().lockQuorum > 0 &&
               std::ranges::any_of(m_scope.locks, [&](const LockSpan& span) {
                   const auto ttl = m_ttls.find(span.holder);
                   return actor && m_log.actorOf(span.request) == actor && span.held.contains(at) &&
                          ttl != m_ttls.end() && ttl->second == never;
               });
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
        if (event.kind == Acquired || event.kind == Reentered || event.kind == Unheard) {
            addGrant(action, event);
        } else if (event.kind == Deleted || event.kind == DeletedAny ||
                   event.kind == DeletedAsLoser || event.kind == NotDeleted ||
                   (event.kind == Unlocking && m_history.header().lockQuorum == 0)) {
            addDelete(action, event);
        } else if (event.kind == Abandoned) {
            action.kind = ActionKind::Abandoned;
            m_log.addNote(action);
        } else if (const auto found = commands.find(event.kind); found != commands.end()) {
            action.kind = found->second.first;
            action.length = m_ttls.contains(event.holder) ? m_ttls[event.holder] : never;
            m_log.add(action, event.at, {found->second.second});
        }
    }

    void addLockEvents() {
        const KeyId lock = m_history.header().lockOf(m_scope.key);
        for (const LockEvent& event : m_history.locks()) {
            if (event.key == lock && m_scope.range.contains(event.at)) {
                if (const auto actor = m_log.actorOf(event.request)) {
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
            if (const auto actor = m_log.actorOf(span.request); actor && kinds.contains(span.end)) {
                m_log.addNote({.kind = kinds.at(span.end),
                               .at = span.held.to,
                               .actor = actor,
                               .wentWrong = span.lost});
            }
        }
    }

    /// Replies on different connections are noted in any order, so a refusal is put after the
    /// grant that caused it.
    void placeRefusal(Action& action, const TraceRow& row) const {
        constexpr Duration slack = std::chrono::milliseconds(2);
        const Time answered = row.end == never ? row.start : row.end;
        for (const LockSpan& span : m_scope.locks) {
            if (span.held.from <= answered + slack && span.held.to > row.start &&
                m_log.actorOf(span.request) != action.actor && action.other == RequestId::None) {
                action.at = std::max(row.start, span.held.from);
                action.other = span.request;
            }
        }
    }

    /// Redlock clears all its servers after a try that failed.
    [[nodiscard]] static bool undoesTry(const ActorTrace& trace, std::size_t index) {
        return trace.rows[index].step == Step::Unlock && index > 0 &&
               (trace.rows[index - 1].step == Step::TryLock || trace.rows[index].omittedBefore > 0);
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
        } else if (row.step == Step::Renew && row.reply == "0") {
            action.kind = ActionKind::RenewalRefused;
        } else if (row.step == Step::HandOff && row.reply.empty()) {
            action.kind = ActionKind::HandedOff;
            return m_history.traces()[trace.index].background ? std::nullopt
                                                              : std::optional(action);
        } else if (row.step == Step::AwaitLock || row.step == Step::ReadAgain ||
                   row.step == Step::Renew || undoesTry(trace, index) ||
                   (row.command.empty() && row.step != Step::HandOff &&
                    row.step != Step::JoinFlight && row.reply != "false")) {
            return std::nullopt;
        }
        return action;
    }

    void addTraceRows() {
        for (const ActorTrace& trace : m_log.traces()) {
            for (std::size_t row = 0; row < trace.rows.size(); ++row) {
                // Records speak for a writer's other steps, and only for the first few writes.
                const Step step = trace.rows[row].step;
                if (trace.actor == m_log.writer() && step != Step::RaiseVersion &&
                    step != Step::Broadcast) {
                    continue;
                }
                if (const auto action = actionOf(trace, row);
                    action && !m_log.uses({trace.index, row})) {
                    m_log.actions().push_back(*action);
                }
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> actorHitBy(const FiredEvent& fault) const {
        if (stopsWriter(fault.event)) {
            return m_log.writer();
        }
        if (const auto actor = m_log.actorOf(fault.request);
            actor || fault.event.kind == EventKind::Hang) {
            return actor;
        }
        for (const LockSpan& span : m_scope.locks) {
            if (span.node == fault.node && span.extent().contains(fault.at)) {
                return m_log.actorOf(span.request);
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
            m_log.addNote({.kind = ActionKind::Fault,
                           .at = during.from,
                           .actor = actor,
                           .length = during.to == never ? never : during.length(),
                           .wentWrong = holdsForEver(actor, during.from),
                           .event = fault.event});
        }
        for (const ServerTrack& server : m_analysis.serverTracks()) {
            for (const Time at : server.promotions) {
                m_log.actions().push_back({.kind = ActionKind::Promoted, .at = at});
            }
        }
    }

    const Analysis& m_analysis;
    const History& m_history;
    const SequenceScope& m_scope;
    ActionLog m_log;
    std::map<HolderId, Duration> m_ttls;
    std::set<HolderId> m_holders; ///< Granted, and not yet released.
};

/// Keeps the first of an actor's retries, and its first two renewals and its last.
std::vector<Action> thinned(std::vector<Action> actions) {
    using Repeated = std::pair<std::optional<std::size_t>, ActionKind>;
    std::map<Repeated, std::uint64_t> totals;
    std::set<std::optional<std::size_t>> crashed;
    for (const Action& action : actions) {
        ++totals[{action.actor, action.kind}];
        if (action.event && action.event->kind == EventKind::Crash) {
            crashed.insert(action.actor);
        }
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
        } else if (action.kind == ActionKind::Abandoned) {
            keep = keep && !totals.contains({action.actor, ActionKind::UnlockRefused});
        } else if (action.kind == ActionKind::NotAnswered) {
            // That a crashed request fails goes without saying.
            keep = !crashed.contains(action.actor);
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
