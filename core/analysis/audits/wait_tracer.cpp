#include "core/analysis/audits/wait_tracer.h"

#include "core/analysis/audits/faults.h"

namespace cachestorm {

namespace {

constexpr Duration quietLockMemory = std::chrono::seconds(30);
/// A key that stays longer than this after its holder let go was not reached by the unlock.
constexpr Duration slowestUnlock = std::chrono::milliseconds(250);

/// What was over by then is not why the wait ran out.
Time middleOf(TimeRange wait) {
    return wait.from + (wait.length() / 2);
}

RootCause blameHolder(Cause cause, const Acquisition& holder, Time since) {
    const Time deadline = holder.isLocal() ? never : holder.decidingKey(since).latestDeadline;
    return {.cause = cause,
            .request = holder.request,
            .node = holder.node,
            .since = since,
            .leaseLeft = deadline == never ? never : std::max(deadline - since, Duration{})};
}

Cause causeOfEndlessHang(const Acquisition& holder) {
    if (holder.isLocal()) {
        return Cause::HungInLocalLock;
    }
    if (holder.lease == never) {
        return Cause::NoLockTtl;
    }
    return holder.watched ? Cause::HungUnderWatchdog : Cause::HolderHung;
}

} // namespace

WaitTracer::WaitTracer(const History& history, const EventLog& events)
    : m_history(history), m_events(events), m_ownership(history.header(), events, *this),
      m_firedEvents(history.firedEvents()), m_lockEvents(history.locks()),
      m_queries(history.queries()), m_data(history.data()) {}

void WaitTracer::advanceTo(Time until) {
    for (;;) {
        const Time at = std::min({m_firedEvents.next(), m_data.next(), m_queries.next()});
        m_lockEvents.drain([this](const LockEvent& event) { take(event); }, std::min(at, until));
        if (at > until) {
            return;
        }
        if (m_firedEvents.next() == at) {
            m_ownership.take(m_firedEvents.take());
        } else if (m_queries.next() == at) {
            take(m_queries.take());
        } else {
            take(m_data.take());
        }
    }
}

WaitTracer::Turns& WaitTracer::turnsOf(KeyId key, Time at) {
    if (at >= m_nextSweep) {
        m_nextSweep = at + quietLockMemory;
        std::erase_if(m_turns, [&](const auto& entry) {
            return at - entry.second.touched > quietLockMemory;
        });
    }
    Turns& turns = m_turns[m_history.header().lockOf(key)];
    turns.touched = at;
    return turns;
}

void WaitTracer::noteSetback(RootCause setback, Time at) {
    Turns& turns = turnsOf(setback.key, at);
    turns.setback = setback;
    turns.setbackAt = at;
    turns.setbackOfHolder = false;
}

void WaitTracer::take(const LockEvent& event) {
    m_ownership.take(event);
    if (event.kind == LockEventKind::UnlockUnheard) {
        turnsOf(event.key, event.at).missedUnlocks[event.node] = event.at;
    }
}

void WaitTracer::take(const QueryEvent& event) {
    Turns& turns = turnsOf(event.key, event.at);
    const auto note = [&](Cause cause) {
        noteSetback({cause, event.key, event.request, event.node, event.at}, event.at);
    };
    if (event.kind == QueryEventKind::Failed) {
        note(Cause::LoadFailing);
    } else if (event.kind == QueryEventKind::NoRow) {
        note(Cause::NoNullMarker);
    } else if (const KeyId lock = m_history.header().lockOf(event.key);
               event.kind == QueryEventKind::Sent && m_ownership.believes(lock, event.request)) {
        if (turns.filled > event.wanted && turns.lastQuery.key == event.key &&
            event.wanted < m_ownership.believedSince(lock, event.request)) {
            note(Cause::NoDoubleCheck);
        }
        turns.lastQuery = event;
    }
}

void WaitTracer::take(const DataEvent& event) {
    if (event.kind == DataEventKind::FillRefused) {
        noteSetback({Cause::FillsRefused, event.key, event.request, event.node, event.at},
                    event.at);
    } else if (event.kind == DataEventKind::Filled) {
        Turns& turns = turnsOf(event.key, event.at);
        turns.filled = event.at;
        if (turns.setback && turns.setback->cause == Cause::NoNullMarker && event.version == 0) {
            turns.setback.reset();
        }
    }
}

void WaitTracer::settled(const Acquisition& acquisition, Time now) {
    const LockSpan span = acquisition.span(now);
    Turns& turns = turnsOf(acquisition.key, now);
    if (auto trouble = troubleOf(acquisition, {span.held.from, std::min(span.held.to, now)})) {
        trouble->key = acquisition.key;
        if (!turns.setback || turns.setbackAt <= span.held.to) {
            turns.setback = trouble;
            turns.setbackOfHolder = true;
            turns.setbackAt = std::min(span.held.to, now);
        }
    } else if (span.held.to != never && span.held.to > turns.lastRelease) {
        turns.lastHolder = blameHolder(Cause::ShortWait, acquisition, span.held.from);
        turns.lastRelease = span.held.to;
    }
}

const Acquisition* WaitTracer::longestHolder(KeyId key, NodeId node, TimeRange wait) const {
    const Acquisition* longest = nullptr;
    Duration most{};
    for (const Acquisition& holder : m_ownership.openOn(m_history.header().lockOf(key))) {
        if (holder.isGrant() && (!holder.isLocal() || holder.node == node)) {
            const TimeRange held = holder.span(wait.to).held;
            const Duration shared = std::min(held.to, wait.to) - std::max(held.from, wait.from);
            if (shared >= most && held.to >= middleOf(wait)) {
                longest = &holder;
                most = shared;
            }
        }
    }
    return longest;
}

std::optional<RootCause> WaitTracer::faultOf(const Acquisition& holder, TimeRange wait) const {
    const TimeRange held{holder.heldFrom, wait.to};
    const auto blame = [&](Cause cause, const EventSpan& fault) {
        RootCause root = blameHolder(cause, holder, fault.during.from);
        root.lasted = blameFault(cause, fault).lasted;
        return root;
    };
    if (const EventSpan* hang = m_events.find(EventKind::Hang, holder.node, held);
        hang != nullptr && hang->firedEvent.request == holder.request) {
        return blame(holder.hungForGood ? causeOfEndlessHang(holder) : Cause::HolderHung, *hang);
    }
    if (const EventSpan* pause = m_events.find(EventKind::Pause, holder.node, held)) {
        return blame(Cause::HolderPaused, *pause);
    }
    if (const EventSpan* cut = m_events.find(EventKind::Partition, holder.node, held)) {
        return blame(Cause::HolderPartitioned, *cut);
    }
    return {};
}

std::optional<RootCause> WaitTracer::troubleOf(const Acquisition& holder, TimeRange wait) const {
    const auto leftBehind = [&](Cause cause, Time since) {
        return blameHolder(holder.lease == never ? Cause::NoLockTtl : cause, holder, since);
    };
    if (holder.abandoned && holder.crashedAt == never) {
        return blameHolder(holder.unlockRefused ? Cause::WrongThreadUnlock : Cause::MissingUnlock,
                           holder, holder.believed.to);
    }
    if (holder.crashedAt != never && !holder.isLocal()) {
        return leftBehind(Cause::HolderCrashed, holder.crashedAt);
    }
    if (holder.unheard) {
        return leftBehind(Cause::OwnerlessLock, holder.heldFrom);
    }
    if (holder.blockedSelfAt != never) {
        return blameHolder(Cause::NotReentrant, holder, holder.blockedSelfAt);
    }
    if (auto fault = faultOf(holder, wait)) {
        return fault;
    }
    if (!holder.acquired() && m_events.hadReplicas(wait.to)) {
        return blameHolder(Cause::NoReplica, holder, holder.heldFrom);
    }
    if (holder.believed.to != never &&
        std::min(holder.span(wait.to).held.to, wait.to) - holder.believed.to > slowestUnlock) {
        return leftBehind(Cause::OwnerlessLock, holder.believed.to);
    }
    return {};
}

RootCause WaitTracer::explainByTurns(const Acquisition* holder, KeyId key, TimeRange wait) {
    const Turns& turns = turnsOf(key, wait.to);
    if (turns.setback && turns.setbackAt >= (turns.setbackOfHolder ? middleOf(wait) : wait.from)) {
        return *turns.setback;
    }
    RootCause root = holder != nullptr ? blameHolder(Cause::ShortWait, *holder, holder->heldFrom)
                                       : turns.lastHolder;
    root.key = key;
    const QueryEvent& query = turns.lastQuery;
    const bool queried = query.request == root.request;
    const Time queryAt = queried ? query.at : wait.to;
    if (m_history.header().globalLock && query.request != RequestId::None &&
        (query.key != key || (m_history.header().rows > 1 && root.since > wait.from))) {
        root.cause = Cause::GlobalLock;
    } else if (root.request == RequestId::None || 2 * (root.since - wait.from) > wait.length()) {
        root.cause = Cause::LockContended;
    } else if (2 * (queryAt - root.since) > wait.to - root.since &&
               m_history.peak(Gauge::AwaitingConnection, {root.since, queryAt}) > 0) {
        root.cause = Cause::PoolExhausted;
    }
    return root;
}

RootCause WaitTracer::explain(KeyId key, NodeId node, TimeRange wait) {
    const Acquisition* holder = longestHolder(key, node, wait);
    if (auto trouble = holder != nullptr ? troubleOf(*holder, wait) : std::nullopt) {
        trouble->key = key;
        return *trouble;
    }
    if (const EventSpan* pause = m_events.find(EventKind::Pause, node, wait)) {
        return blameFault(Cause::NodePaused, *pause);
    }
    if (const EventSpan* cut = m_events.find(EventKind::Partition, node, wait)) {
        return blameFault(Cause::NodePartitioned, *cut);
    }
    if (const EventSpan* kill = m_events.find(EventKind::KillRedis, wait);
        kill != nullptr && holder == nullptr) {
        return blameFault(
            m_history.header().lockQuorum > 1 ? Cause::NoQuorum : Cause::RedisUnavailable, *kill);
    }
    const auto& missed = turnsOf(key, wait.to).missedUnlocks;
    if (const auto last = missed.find(node); last != missed.end() && last->second >= wait.from) {
        return {.cause = Cause::MissedUnlock, .key = key, .node = node, .since = last->second};
    }
    return explainByTurns(holder, key, wait);
}

RootCause WaitTracer::trace(KeyId key, NodeId node, TimeRange wait) {
    advanceTo(wait.to);
    RootCause root = explain(key, node, wait);
    root.atLock = true;
    return root;
}

} // namespace cachestorm
