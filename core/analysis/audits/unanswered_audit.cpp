#include "core/analysis/audits/unanswered_audit.h"

#include "core/analysis/audits/faults.h"

namespace cachestorm {

namespace {

TimeRange lifeOf(const Unanswered& requests) {
    return {requests.arrived, requests.at};
}

RootCause plainly(Cause cause, const Unanswered& requests) {
    return {.cause = cause, .key = requests.key, .node = requests.node, .since = requests.at};
}

bool waitsForLock(Step step) {
    return step == Step::Sleep || step == Step::AwaitLock || step == Step::ReadAgain ||
           step == Step::TryLock || step == Step::AwaitReplica;
}

/// Whether the holder is out of action, rather than slow.
bool stopsHolder(Cause cause) {
    constexpr std::array causes{
        Cause::HolderCrashed, Cause::HolderPaused,      Cause::HolderPartitioned,
        Cause::HolderHung,    Cause::HungUnderWatchdog, Cause::HungInLocalLock,
        Cause::NoLockTtl,     Cause::MissingUnlock,     Cause::WrongThreadUnlock,
        Cause::NotReentrant,  Cause::OwnerlessLock};
    return std::ranges::count(causes, cause) > 0;
}

} // namespace

void UnansweredAudit::update() {
    m_records.drain([this](const Unanswered& requests) {
        const RootCause root =
            underThrashing(rootOf(requests), m_history, m_events, lifeOf(requests));
        Group& group =
            m_groups
                .try_emplace(
                    root.cause,
                    Group{root, requests.request, requests.arrived, {requests.at, requests.last}})
                .first->second;
        group.ended.to = std::max(group.ended.to, requests.last);
        group.longestFault = std::max(group.longestFault, root.lasted);
        (outcomeOf(requests.reason) == Outcome::Degraded ? group.degraded : group.failed) +=
            requests.count;
    });
}

RootCause UnansweredAudit::rootOf(const Unanswered& requests) {
    switch (requests.reason) {
    case UnansweredReason::LockWaitEnded:
        return m_waits.trace(requests.key, requests.node, lifeOf(requests));
    case UnansweredReason::NoOldValue: {
        const RootCause root = m_waits.trace(requests.key, requests.node, lifeOf(requests));
        return stopsHolder(root.cause) && root.request != requests.request
                   ? root
                   : plainly(Cause::NoOldValue, requests);
    }
    case UnansweredReason::Limiter:
        return rootOfRefusal(requests);
    case UnansweredReason::Breaker:
        return plainly(Cause::BreakerOpen, requests);
    case UnansweredReason::ErrorMarker:
        return plainly(Cause::ErrorRemembered, requests);
    case UnansweredReason::QueryFailed:
        return plainly(Cause::LoadFailing, requests);
    case UnansweredReason::QueryTimedOut:
        return plainly(Cause::QueryTimedOut, requests);
    case UnansweredReason::PoolTimedOut:
        return plainly(Cause::PoolExhausted, requests);
    case UnansweredReason::RedisError:
        return causeOfRedisErrors(m_events, requests.node, lifeOf(requests));
    case UnansweredReason::QueueFull:
        return rootOfNoThread(requests);
    case UnansweredReason::NoLiveNode:
        return plainly(Cause::NoLiveNode, requests);
    case UnansweredReason::NodeCrashed: {
        const EventSpan* crash = m_events.find(EventKind::Crash, requests.node, lifeOf(requests));
        return crash != nullptr ? blameFault(Cause::NodeCrashed, *crash)
                                : plainly(Cause::NodeCrashed, requests);
    }
    case UnansweredReason::ProgramRefused:
        return rootInProgram(requests, Cause::ProgramRefused);
    case UnansweredReason::ProgramFailed:
        return rootInProgram(requests, Cause::ProgramFailed);
    case UnansweredReason::ProgramTimedOut:
        return rootInProgram(requests, Cause::ProgramTimedOut);
    case UnansweredReason::CallerTimedOut:
        break;
    }
    return rootOfTimeout(requests);
}

// Nothing shows what a real program's request waited for, so only a fault at that time is blamed.
RootCause UnansweredAudit::rootInProgram(const Unanswered& requests, Cause otherwise) {
    const TimeRange life = lifeOf(requests);
    if (const EventSpan* pause = m_events.find(EventKind::Pause, requests.node, life)) {
        return blameFault(Cause::NodePaused, *pause);
    }
    if (const RootCause root = causeOfRedisErrors(m_events, requests.node, life);
        root.cause == Cause::NodePartitioned ||
        m_events.find(EventKind::KillRedis, {life.from - std::chrono::seconds(1), life.to}) !=
            nullptr) {
        return root;
    }
    if (const RootCause root = m_waits.trace(requests.key, requests.node, life);
        stopsHolder(root.cause)) {
        return root;
    }
    return plainly(m_events.find(EventKind::FailDb, life) != nullptr ? Cause::LoadFailing
                                                                     : otherwise,
                   requests);
}

// A window lasts a second, so a limiter that works admits something before it next refuses.
RootCause UnansweredAudit::rootOfRefusal(const Unanswered& requests) const {
    for (const EventSpan& fault : m_events.spans()) {
        const TimeRange nextWindow{fault.during.from + std::chrono::milliseconds(990), requests.at};
        if (fault.firedEvent.event.step == Step::Counted && nextWindow.length() > windowLength &&
            m_history.sum(Counter::DbQueries, nextWindow) == 0 &&
            m_history.peak(Gauge::AwaitingConnection, nextWindow) == 0 &&
            m_history.sum(Counter::BreakerRefused, nextWindow) == 0) {
            return blameFault(Cause::NoLimiterTtl, fault);
        }
    }
    return plainly(Cause::LimiterRefused, requests);
}

RootCause UnansweredAudit::rootOfNoThread(const Unanswered& requests) {
    const TimeRange life = lifeOf(requests);
    if (const EventSpan* pause = m_events.find(EventKind::Pause, requests.node, life)) {
        return blameFault(Cause::NodePaused, *pause);
    }
    if (const EventSpan* cut = m_events.find(EventKind::Partition, requests.node, life)) {
        return blameFault(Cause::NodePartitioned, *cut);
    }
    const Cause cause =
        causeOfBusyThreads(m_history, {life.from - bucketLength, life.to + Duration(1)});
    if (cause == Cause::ThreadsWaiting) {
        if (const RootCause root = m_waits.trace(KeyId::Hot, requests.node, life);
            stopsHolder(root.cause)) {
            return root;
        }
    }
    return plainly(cause, requests);
}

RootCause UnansweredAudit::rootOfTimeout(const Unanswered& requests) {
    const TimeRange life = lifeOf(requests);
    const EventSpan* hang = m_events.find(EventKind::Hang, requests.node, life);
    if (hang != nullptr && hang->firedEvent.request == requests.request) {
        return blameFault(Cause::RequestHung, *hang);
    }
    if (requests.step == Step::AwaitThread ||
        m_events.find(EventKind::Pause, requests.node, life) != nullptr ||
        m_events.find(EventKind::Partition, requests.node, life) != nullptr) {
        return rootOfNoThread(requests);
    }
    // A command that got no reply keeps its request at that step.
    if (m_events.lostReply(requests.node, life) && requests.step != Step::Sleep &&
        requests.step != Step::AwaitLock && m_history.level(Gauge::DbInFlight, requests.at) == 0) {
        return causeOfRedisErrors(m_events, requests.node, life);
    }
    const bool joined = requests.step == Step::JoinFlight;
    if (waitsForLock(requests.step) || joined) {
        const RootCause root = m_waits.trace(requests.key, requests.node, life);
        if (!joined || root.request != RequestId::None) {
            return root;
        }
        if (hang != nullptr) {
            return blameFault(Cause::RequestHung, *hang);
        }
    }
    if (requests.step == Step::AwaitConnection) {
        return plainly(Cause::PoolExhausted, requests);
    }
    // The last step may have had only what was left after a long wait in a queue.
    const Time middle = life.from + (life.length() / 2);
    if (m_history.level(Gauge::Queued, middle) > 0) {
        return rootOfNoThread(requests);
    }
    if (m_history.level(Gauge::AwaitingConnection, middle) > 0) {
        return plainly(Cause::PoolExhausted, requests);
    }
    if (m_history.peak(Gauge::DbInFlight, life) > 0) {
        return plainly(Cause::SlowLoad, requests);
    }
    return causeOfRedisErrors(m_events, requests.node, life);
}

} // namespace cachestorm
