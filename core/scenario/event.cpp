#include "core/scenario/event.h"

#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"

namespace cachestorm {
namespace {

void checkEventCount(const Event& event, std::int64_t most) {
    if (event.count < 1 || event.count > most) {
        throw badInput(Message::tr("The count of \"%1\" must be from 1 to %2.")
                           .arg(nameOf(event.action))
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
}

} // namespace

bool lasts(const Event& event) {
    // A `set` with no end is a new value, not a fault.
    return event.action == Action::Set ? event.length.has_value()
                                       : infoOf(event.action).takes("for");
}

bool hitsNode(Action action) {
    return infoOf(action).takes("node");
}

bool aimsAtHolder(const Event& event) {
    const bool stopsNode = hitsNode(event.action) && event.action != Action::Skew;
    const bool evictsLock = event.action == Action::Evict && event.what == Evicted::Lock;
    return (stopsNode || evictsLock) && !event.step && event.node == NodeId::None;
}

Message describe(const Event& event) {
    switch (event.action) {
    case Action::Burst:
        return Message::tr("Burst of %1").arg(formatCount(event.count));
    case Action::Set: {
        const Setting& setting = settingNamed(event.key);
        return Message::tr("%1 → %2").arg(setting.label).arg(setting.display(event.to));
    }
    case Action::Expire:
        return event.all ? Message::tr("Expire all keys") : Message::tr("Expire");
    case Action::Write:
        return Message::tr("Write");
    case Action::Evict:
        return event.what == Evicted::Lock ? Message::tr("Evict the lock")
                                           : Message::tr("Evict the value");
    case Action::FailDb:
        return Message::tr("Database fails");
    case Action::Hang:
        return Message::tr("Hang");
    case Action::Pause:
        return Message::tr("Pause");
    case Action::Crash:
        return Message::tr("Crash");
    case Action::Partition:
        return Message::tr("Partition");
    case Action::Skew:
        return Message::tr("Clock off by %1").arg(formatDuration(std::get<Duration>(event.to)));
    case Action::CutReplica:
        return Message::tr("Cut off the replicas");
    case Action::KillRedis:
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
    if (event.action == Action::Burst) {
        checkEventCount(event, limits::burst);
    } else if (event.action == Action::KillRedis) {
        checkEventCount(event, redlockServers);
    } else if (event.action == Action::Set) {
        checkSetEvent(event);
    } else if (event.action == Action::Skew && !std::holds_alternative<Duration>(event.to)) {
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
    if (event.action == Action::Burst && event.at >= settings.duration) {
        throw badInput(
            Message::tr("Arrivals stop at the duration, %1, so this burst would never arrive.")
                .arg(formatValue(settings.duration)));
    }
    if (event.action == Action::CutReplica && settings.redis.topology == Topology::Single) {
        throw badInput(Message::tr("%1 needs replicas. Set redis.topology to \"sentinel\" or "
                                   "\"cluster\".")
                           .arg("cut_replica"));
    }
    if (event.action == Action::KillRedis && event.count > 1 && !settings.usesLockServers()) {
        throw badInput(Message::tr("Only Redlock keeps a lock on several servers, so a count above "
                                   "1 needs lock.kind = \"redlock\"."));
    }
    if (event.action == Action::Set && event.key == "traffic.users" &&
        (std::get<std::int64_t>(event.to) > 0) != (settings.traffic.users > 0)) {
        throw badInput(Message::tr("traffic.users cannot change to or from 0 during a run, as that "
                                   "swaps a rate for a set of users."));
    }
}

bool canReach(Step step, const Settings& settings) {
    return triggerAt(step)->reachable(settings);
}

} // namespace cachestorm
