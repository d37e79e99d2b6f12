#include "ui/sequence/sequence.h"

#include "ui/inspector/trace_search.h"
#include "ui/inspector/trace_text.h"
#include "ui/sequence/wording.h"
#include "ui/text/caption.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace cachestorm {
namespace {

constexpr std::size_t mostActors = 3;

std::vector<LockSpan> locksInOrder(const Analysis& analysis, KeyId key, TimeRange range) {
    std::vector<LockSpan> spans = lockSpansIn(analysis.lockTrack(key), range);
    std::ranges::stable_sort(spans, {}, [](const LockSpan& span) { return span.held.from; });
    return spans;
}

/// After those named: whoever queried, whoever held the lock, and then those who waited.
std::vector<RequestId> chooseRequests(const Analysis& analysis, const std::vector<RequestId>& named,
                                      KeyId key, TimeRange range) {
    std::vector<RequestId> chosen;
    const auto take = [&chosen](RequestId request) {
        if (chosen.size() < mostActors && request != RequestId::None &&
            std::ranges::count(chosen, request) == 0) {
            chosen.push_back(request);
        }
    };
    std::ranges::for_each(named, take);
    const History& history = analysis.history();
    const std::vector<LockSpan> locks = locksInOrder(analysis, key, range);
    if (!locks.empty()) {
        take(locks.front().request);
    }
    for (const QueryEvent& query : history.queries()) {
        if (query.key == key && range.contains(query.at)) {
            take(query.request);
        }
    }
    for (const LockSpan& span : locks) {
        take(span.request);
    }
    for (const std::size_t index : analysis.tracesIn(range, key, mostInspected)) {
        const TraceSummary& trace = history.traces()[index];
        if (trace.waited || (trace.outcome && !isAnswered(*trace.outcome))) {
            take(trace.request);
        }
    }
    return chosen;
}

/// Reaches back to where the requests began, and a little past the last reply.
SequenceScope scopeOf(const Analysis& analysis, std::vector<RequestId> requests, KeyId key,
                      TimeRange range) {
    constexpr Duration margin = std::chrono::milliseconds(5);
    const History& history = analysis.history();
    const auto isActor = [&](RequestId request) {
        return std::ranges::count(requests, request) > 0;
    };
    Time from = range.from;
    for (const RequestId request : requests) {
        for (const std::size_t index : analysis.tracesOf(request)) {
            from = std::min(from, history.traces()[index].start);
        }
    }
    for (const LockSpan& span : lockSpansIn(analysis.lockTrack(key), range)) {
        from = isActor(span.request) ? std::min(from, span.extent().from) : from;
    }
    for (const QueryEvent& query : history.queries()) {
        if (query.key == key && range.contains(query.at) && isActor(query.request)) {
            from = std::min(from, query.wanted > Time{} ? query.wanted : from);
        }
    }
    range = {from - margin, std::min(range.to, history.end()) + margin};
    return {key, range, std::move(requests), locksInOrder(analysis, key, range)};
}

class SequenceBuilder {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::SequenceBuilder)

public:
    SequenceBuilder(const Analysis& analysis, SequenceScope scope)
        : m_analysis(analysis), m_history(analysis.history()), m_scope(std::move(scope)),
          m_actions(actionsIn(analysis, m_scope)) {}

    /// Of several steps that do the subject's harm, the key one is the nearest to `moment`.
    Sequence build(std::optional<FindingKind> subject, Time moment) {
        if (m_actions.empty()) {
            return {};
        }
        addActors();
        findLockValues();
        for (const Action& action : m_actions) {
            addStep(action);
        }
        markHarm(subject, moment);
        addLeases();
        addGaps();
        return std::move(m_sequence);
    }

private:
    [[nodiscard]] NodeId nodeOf(RequestId request) const {
        const auto span = std::ranges::find(m_scope.locks, request, &LockSpan::request);
        if (span != m_scope.locks.end()) {
            return span->node;
        }
        if (const auto traces = m_analysis.tracesOf(request); !traces.empty()) {
            return m_history.traces()[traces.front()].node;
        }
        const auto query = std::ranges::find(m_history.queries(), request, &QueryEvent::request);
        return query == m_history.queries().end() ? NodeId::None : query->node;
    }

    [[nodiscard]] SequenceActor actorFor(RequestId request, char letter) const {
        SequenceActor actor{.name = QChar(letter), .request = request, .node = nodeOf(request)};
        actor.detail = m_history.names().contains({NameKind::Owner, raw(request)})
                           ? Caption::name(m_history.nameOf(request))
                           : Caption::node(actor.node);
        std::ranges::copy_if(m_scope.locks, std::back_inserter(actor.locks),
                             [&](const LockSpan& span) { return span.request == request; });
        return actor;
    }

    /// Letters go by order of appearance.
    void addActors() {
        std::map<std::size_t, std::size_t> places;
        char letter = 'A';
        for (Action& action : m_actions) {
            if (!action.actor) {
                continue;
            }
            const auto [place, isNew] = places.try_emplace(*action.actor, places.size());
            if (isNew) {
                m_sequence.actors.push_back(
                    *action.actor < m_scope.requests.size()
                        ? actorFor(m_scope.requests[*action.actor], letter++)
                        : SequenceActor{.name = "W", .detail = tr("writer")});
            }
            action.actor = place->second;
        }
    }

    [[nodiscard]] std::optional<std::size_t> actorOf(RequestId request) const {
        const auto found = std::ranges::find(m_sequence.actors, request, &SequenceActor::request);
        return found == m_sequence.actors.end() || request == RequestId::None
                   ? std::nullopt
                   : std::optional<std::size_t>(found - m_sequence.actors.begin());
    }

    [[nodiscard]] QString nameOf(RequestId request) const {
        if (const auto actor = actorOf(request)) {
            return m_sequence.actors[*actor].name;
        }
        return request == RequestId::None ? QString() : tr("another request");
    }

    /// A lock's value is a client's id and a thread's, which an actor sends with its own try.
    void findLockValues() {
        static const QRegularExpression value(R"(\b[0-9a-f]{8}-[0-9a-f-]{27}\S*)");
        for (const Action& action : m_actions) {
            if (action.row && action.row->step == Step::TryLock) {
                if (const auto match = value.match(QString::fromStdString(action.row->command));
                    match.hasMatch()) {
                    m_lockValues.try_emplace(*action.actor, match.captured());
                }
            }
        }
    }

    [[nodiscard]] QString shortened(const QString& full, std::optional<std::size_t> speaker) const {
        static const QRegularExpression prefix(
            R"((?<=\s)[^\s{]+?:(?=lock:product:)|(?<=\s)(?![^\s{]*lock:)[^\s{]+:(?=product:))");
        static const QRegularExpression columns("^SELECT .* WHERE");
        static const QRegularExpression version("^version = ");
        QStringList words = full.split(' ');
        for (QString& word : words) {
            // Two requests that ran on one thread have the same value.
            std::optional<std::size_t> owner;
            for (const auto& [actor, value] : m_lockValues) {
                owner = value == word && (!owner || actor == speaker) ? actor : owner;
            }
            word = owner ? "‹" + m_sequence.actors[*owner].name + "›" : word;
        }
        QString text = words.join(' ').replace(version, "v");
        static const QRegularExpression channel(R"(redisson_lock__channel:\S+ \d+|S?PUBLISH$)");
        text.replace(channel, "…").remove(prefix).replace(columns, "SELECT …");
        return abridged(text).simplified();
    }

    void addStep(const Action& action) {
        const QString who = action.actor ? m_sequence.actors[*action.actor].name : QString();
        const ActionWords words = wordsFor(action, who, nameOf(action.other));
        SequenceStep step{.at = action.at,
                          .actor = action.actor,
                          .target = words.target,
                          .command = words.command,
                          .reply = words.reply,
                          .caption = words.caption,
                          .remark = words.remark,
                          .position = action.position};
        const bool inProcess = action.row
                                   ? action.row->command.empty()
                                   : m_history.header().lockQuorum == 0 && isAboutLock(action);
        if (action.row && !action.row->command.empty()) {
            step.command = QString::fromStdString(action.row->command);
            step.reply = QString::fromStdString(action.row->reply);
        } else if (inProcess && step.target == SequenceTarget::Redis) {
            step.target = SequenceTarget::Caller;
        }
        step.shortCommand = shortened(step.command, action.actor);
        step.shortReply = shortened(step.reply, action.actor);
        step.changesLock = isAboutLock(action);
        if (action.actor) {
            extendBars(m_sequence.actors[*action.actor], action);
        }
        m_harms.push_back(words.harm);
        m_sequence.steps.push_back(std::move(step));
    }

    static bool isAboutLock(const Action& action) {
        using enum ActionKind;
        constexpr std::array kinds{Granted,     Renewed,         TtlSet,
                                   Released,    NothingReleased, WrongDelete,
                                   LockExpired, LockRemoved,     LockLostWithServer};
        return std::ranges::count(kinds, action.kind) > 0;
    }

    static void extendBars(SequenceActor& actor, const Action& action) {
        const TimeRange during{action.at,
                               action.length == never ? never : action.at + action.length};
        constexpr std::array stopping{EventKind::Hang, EventKind::Pause, EventKind::Crash};
        if (action.kind == ActionKind::Queried) {
            actor.queries.push_back(during);
        } else if (action.event && std::ranges::count(stopping, action.event->kind) > 0) {
            actor.stops.push_back(during);
        } else if (action.kind == ActionKind::WrongDelete ||
                   action.kind == ActionKind::NothingReleased) {
            // Belief ends when the delete is sent, and its arrow is drawn when it is answered.
            for (LockSpan& span : actor.locks) {
                span.believed.to = span.held.from < action.at ? action.at : span.believed.to;
            }
        }
    }

    /// Only one kind of harm is red, so that a diagram makes one point.
    void markHarm(std::optional<FindingKind> subject, Time moment) {
        using enum FindingKind;
        m_sequence.keyStep = m_sequence.steps.size() - 1;
        const auto fault = std::ranges::find(m_actions, ActionKind::Fault, &Action::kind);
        if (subject == Deadlock && fault != m_actions.end() &&
            std::ranges::count(m_harms, subject) == 0) {
            m_harms[fault - m_actions.begin()] = Deadlock;
        }
        for (const FindingKind kind :
             {subject.value_or(WrongDelete), WrongDelete, StaleOverwrite, LostUpdate, Overlap,
              Deadlock, Stampede, StaleWindow, LockLost}) {
            const auto first = std::ranges::find(m_harms, std::optional(kind));
            if (first != m_harms.end()) {
                m_sequence.keyStep = first - m_harms.begin();
                for (std::size_t i = 0; i < m_harms.size(); ++i) {
                    SequenceStep& step = m_sequence.steps[i];
                    step.harmful = m_harms[i] == kind;
                    const Time keyAt = m_sequence.steps[m_sequence.keyStep].at;
                    if (step.harmful && abs(step.at - moment) < abs(keyAt - moment)) {
                        m_sequence.keyStep = i;
                    }
                }
                return;
            }
        }
    }

    void addLeases() {
        constexpr std::size_t mostLeases = 300;
        const TimeRange shown{m_sequence.steps.front().at, m_sequence.steps.back().at};
        for (const TtlSegment& segment : m_analysis.lockTrack(m_scope.key).ttl) {
            if (segment.during.to <= shown.from || segment.during.from > shown.to) {
                continue;
            }
            SequenceLease lease{.during = segment.during, .deadline = segment.deadline};
            for (const LockSpan& span : m_scope.locks) {
                if (span.held.contains(segment.during.from)) {
                    lease.actor = actorOf(span.request);
                    lease.during.from = m_owner == span.holder ? lease.during.from : span.held.from;
                    lease.cutShort = span.lost && span.end != LockEnd::Expired &&
                                     span.held.to == segment.during.to;
                    m_owner = span.holder;
                }
            }
            // Too many to tell apart: the last one stands for the rest.
            if (m_sequence.leases.size() >= mostLeases &&
                lease.actor == m_sequence.leases.back().actor) {
                m_sequence.leases.back().during.to = lease.during.to;
                m_sequence.leases.back().deadline = lease.deadline;
            } else {
                m_sequence.leases.push_back(lease);
            }
        }
        if (!m_sequence.leases.empty()) {
            m_sequence.lockName = lockName();
        }
    }

    [[nodiscard]] QString lockName() const {
        static const QRegularExpression name(R"(\block:product:\w+)");
        for (const SequenceStep& step : m_sequence.steps) {
            if (const auto match = name.match(step.shortCommand); match.hasMatch()) {
                return match.captured();
            }
        }
        const bool named = m_history.names().contains({NameKind::Key, raw(m_scope.key)});
        return named ? Caption::name(m_history.nameOf(m_scope.key)) : tr("the lock");
    }

    void addGaps() {
        std::map<std::size_t, std::size_t> checks;
        for (std::size_t i = 0; i < m_actions.size(); ++i) {
            const Action& action = m_actions[i];
            if (action.kind == ActionKind::Checked) {
                checks[*action.actor] = i;
            } else if (action.kind == ActionKind::WrongDelete && checks.contains(*action.actor)) {
                const std::size_t check = checks[*action.actor];
                const QString length = Caption::duration(action.at - m_actions[check].at);
                m_sequence.gaps.push_back({check, i, tr("%1 between GET and DEL").arg(length)});
                m_sequence.steps[i].remark =
                    tr("The GET was %1 ago, and the lock has changed hands since.").arg(length);
            }
        }
    }

    const Analysis& m_analysis;
    const History& m_history;
    SequenceScope m_scope;
    std::vector<Action> m_actions;
    std::vector<std::optional<FindingKind>> m_harms; ///< By step.
    HolderId m_owner{};                              ///< Of the last lease added.
    std::map<std::size_t, QString> m_lockValues;     ///< By actor.
    Sequence m_sequence;
};

} // namespace

Sequence sequenceOf(const Analysis& analysis, const Finding& finding) {
    if (!isHarm(finding.kind)) {
        return {};
    }
    TimeRange range{std::min(finding.evidence.from, finding.at),
                    std::max(finding.evidence.to, finding.at)};
    // A stale window's evidence is the longest, which need not be the first.
    if (finding.kind == FindingKind::StaleWindow) {
        range = finding.evidence;
    }
    // Where many keys suffered together, the first that was loaded stands for all.
    KeyId key = finding.key;
    std::vector<RequestId> requests = chooseRequests(analysis, finding.requests, key, range);
    const auto& queries = analysis.history().queries();
    const auto first = std::ranges::find_if(
        queries, [&](const QueryEvent& query) { return range.contains(query.at); });
    if (requests.empty() && finding.kind != FindingKind::StaleWindow && first != queries.end()) {
        key = first->key;
        requests = chooseRequests(analysis, {}, key, range);
    }
    const bool deleted =
        finding.kind == FindingKind::LockLost && finding.cause == Cause::UncheckedDelete;
    return SequenceBuilder(analysis, scopeOf(analysis, requests, key, range))
        .build(deleted ? FindingKind::WrongDelete : finding.kind, finding.at);
}

Sequence sequenceOf(const Analysis& analysis, TimeRange range, KeyId key) {
    const std::vector<RequestId> requests = chooseRequests(analysis, {}, key, range);
    return SequenceBuilder(analysis, scopeOf(analysis, requests, key, range)).build({}, Time{});
}

} // namespace cachestorm
