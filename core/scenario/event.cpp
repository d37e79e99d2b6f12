#include "core/scenario/event.h"

#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"

namespace cachestorm {
namespace {

void checkEventCount(const Event& event, std::int64_t most) {
    if (event.count < 1 || event.count > most) {
        throw badInput(Message::tr("The count of \"%1\" must be from 1 to %2.")
                           .arg(nameOf(event.kind))
                           .arg(formatCount(most)));
    }
}

void checkSetEvent(const Event& event) {
    const Setting& setting = settingNamed(event.key);
    if (!setting.live) {
        throw badInput(Message::tr("%1 cannot change during a run. Give it another value in a "
                                   "variant instead.")
                           .arg(setting.name));
    }
    setting.check(event.to);
    if (event.over < Duration::zero()) {
        throw badInput(Message::tr("\"over\" cannot be negative."));
    }
    if (event.over > Duration::zero() &&
        (setting.type == SettingType::Flag || setting.type == SettingType::Choice)) {
        throw badInput(
            Message::tr("%1 has no values in between, so it cannot change \"over\" a time.")
                .arg(setting.name));
    }
}

/// Refuses the keys that this event would have no use for.
void checkUnusedKeys(const Event& event) {
    if (stopsWriter(event) && event.node != NodeId::None) {
        throw badInput(Message::tr(
            "At the step \"committed\" this acts on the write, so it takes no \"node\"."));
    }
    if (stopsWriter(event) && event.kind == EventKind::Crash && event.length) {
        throw badInput(
            Message::tr("A writer that dies does not come back, so this takes no \"for\"."));
    }
    if (event.kind == EventKind::Drop && event.dropped == Dropped::Reply && event.length) {
        throw badInput(Message::tr("Only one reply is lost, so this takes no \"for\"."));
    }
}

} // namespace

bool lasts(const Event& event) {
    if (event.kind == EventKind::Drop) {
        return event.dropped == Dropped::Notification;
    }
    if (stopsWriter(event)) {
        return event.kind == EventKind::Hang;
    }
    // A `set` with no end is a new value, not a fault.
    return event.kind == EventKind::Set ? event.length.has_value()
                                        : infoOf(event.kind).takes("for");
}

bool hitsNode(EventKind kind) {
    return infoOf(kind).takes("node");
}

bool hitsOneNode(const Event& event) {
    const bool hitsAll = event.kind == EventKind::Drop && event.dropped == Dropped::Notification &&
                         event.node == NodeId::None;
    return hitsNode(event.kind) && !hitsAll && !stopsWriter(event);
}

bool stopsWriter(const Event& event) {
    return event.step == Step::Committed &&
           (event.kind == EventKind::Crash || event.kind == EventKind::Hang);
}

bool aimsAtHolder(const Event& event) {
    const bool stopsNode = hitsOneNode(event) && event.kind != EventKind::Skew;
    const bool evictsLock = event.kind == EventKind::Evict && event.what == Evicted::Lock;
    return (stopsNode || evictsLock) && !event.step && event.node == NodeId::None;
}

Message describe(const Event& event) {
    switch (event.kind) {
    case EventKind::Burst:
        return Message::tr("Burst of %1").arg(formatCount(event.count));
    case EventKind::Set: {
        const Setting& setting = settingNamed(event.key);
        const Message change =
            Message::tr("%1 → %2").arg(setting.label).arg(setting.display(event.to));
        return event.over > Duration::zero()
                   ? Message::tr("%1 over %2").arg(change).arg(formatDuration(event.over))
                   : change;
    }
    case EventKind::Expire:
        return event.all ? Message::tr("Expire all keys") : Message::tr("Expire");
    case EventKind::Write:
        return Message::tr("Write");
    case EventKind::Evict:
        return event.what == Evicted::Lock ? Message::tr("Evict the lock")
                                           : Message::tr("Evict the value");
    case EventKind::FailDb:
        return Message::tr("Database fails");
    case EventKind::Hang:
        return stopsWriter(event) ? Message::tr("Writer hangs") : Message::tr("Hang");
    case EventKind::Pause:
        return Message::tr("Pause");
    case EventKind::Crash:
        return stopsWriter(event) ? Message::tr("Writer dies") : Message::tr("Crash");
    case EventKind::Drop:
        return event.dropped == Dropped::Reply ? Message::tr("Lose a reply")
                                               : Message::tr("Lose notifications");
    case EventKind::Partition:
        return Message::tr("Partition");
    case EventKind::Skew:
        return Message::tr("Clock off by %1").arg(formatDuration(std::get<Duration>(event.to)));
    case EventKind::CutReplica:
        return Message::tr("Cut off the replicas");
    case EventKind::KillRedis:
        break;
    }
    return event.count > 1 ? Message::tr("Kill %1 Redis servers").arg(formatCount(event.count))
                           : Message::tr("Kill Redis");
}

void checkEventAlone(const Event& event) {
    if (event.at < Time::zero() || event.at > limits::timeSpan) {
        throw badInput(Message::tr("\"at\" must be from 0 to %1.")
                           .arg(formatValue(Duration(limits::timeSpan))));
    }
    if (event.length && *event.length <= Duration::zero()) {
        throw badInput(Message::tr("\"for\" must be above zero. Leave it out to last to the end."));
    }
    if (event.step && triggerAt(*event.step) == nullptr) {
        throw badInput(Message::tr("This step cannot trigger an event."));
    }
    checkUnusedKeys(event);
    if (event.kind == EventKind::Burst) {
        checkEventCount(event, limits::burst);
    } else if (event.kind == EventKind::KillRedis) {
        checkEventCount(event, redlockServers);
    } else if (event.kind == EventKind::Set) {
        checkSetEvent(event);
    } else if (event.kind == EventKind::Skew && !std::holds_alternative<Duration>(event.to)) {
        throw badInput(Message::tr("\"%1\" needs \"%2\".").arg("skew").arg("to"));
    }
}

void checkEvent(const Event& event, const Settings& settings) {
    checkEventAlone(event);
    if (raw(event.node) > settings.app.nodes) {
        throw badInput(Message::tr("There is no node %1, as app.nodes is %2.")
                           .arg(formatCount(raw(event.node)))
                           .arg(formatCount(settings.app.nodes)));
    }
    if (event.kind == EventKind::Burst && event.at >= settings.duration) {
        throw badInput(
            Message::tr("Arrivals stop at the duration, %1, so this burst would never arrive.")
                .arg(formatValue(settings.duration)));
    }
    if (event.kind == EventKind::CutReplica && settings.redis.topology == Topology::Single) {
        throw badInput(Message::tr("%1 needs replicas. Set redis.topology to \"sentinel\" or "
                                   "\"cluster\".")
                           .arg("cut_replica"));
    }
    if (event.kind == EventKind::KillRedis && event.count > 1 && !settings.usesLockServers()) {
        throw badInput(Message::tr("Only Redlock keeps a lock on several servers, so a count above "
                                   "1 needs lock.kind = \"redlock\"."));
    }
    if (event.kind == EventKind::Set && event.key == "traffic.users" &&
        (std::get<std::int64_t>(event.to) > 0) != (settings.traffic.users > 0)) {
        throw badInput(Message::tr("traffic.users cannot change to or from 0 during a run, as that "
                                   "swaps a rate for a set of users."));
    }
}

bool canReach(Step step, const Settings& settings) {
    return triggerAt(step)->reachable(settings);
}

} // namespace cachestorm
