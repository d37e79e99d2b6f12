#include "core/service/program_advice.h"

namespace cachestorm {

namespace {

Message adviceOnRelease(const LockHabits& habits) {
    Message advice = Message::tr("It releases with a plain %1. Compare the value and delete in one "
                                 "Lua script, so that it removes only its own lock.")
                         .arg(habits.releases);
    if (habits.checksBeforeDelete) {
        advice = Message::tr("It checks the lock with GET and then sends %1, and the lock can "
                             "change hands in between. Compare and delete in one Lua script.")
                     .arg(habits.releases);
    } else if (habits.comparesInScript) {
        advice = Message::tr("Its script reads the lock, but deleted another holder's all the "
                             "same. Compare the value with the one that this request stored.");
    }
    return habits.constantValue
               ? Message::tr("%1 Every holder stores the same value, so give each a random one.")
                     .arg(advice)
               : advice;
}

Message adviceOnMissingLock(const History& history) {
    const std::uint64_t loads = history.sum(Counter::DbQueries);
    return loads <= history.header().nodes
               ? Message::tr("Each node loaded once, and none took a lock in Redis. A lock inside "
                             "the process does not reach other nodes: take one with SET NX PX, "
                             "unless one load for each node is acceptable.")
               : Message::tr("It takes no lock in Redis before it loads. Take one with SET NX PX, "
                             "and read the cache again once it is granted.");
}

Message adviceOnLease(const LockHabits& habits) {
    return (habits.renews ? Message::tr("It renews its %1 lease, but not in time. Renew every "
                                        "third of the lease, on a thread that is never busy.")
                          : Message::tr("It takes the lock for %1 and never renews it. Renew it "
                                        "while the load runs, or give the query a timeout that is "
                                        "shorter than the lease."))
        .arg(formatDuration(habits.lease));
}

Message adviceOnMissingTtl(const LockHabits& habits) {
    return (habits.expiresSeparately
                ? Message::tr("It takes the lock with %1 and sets its TTL with a second command. "
                              "Do both at once, with SET NX PX.")
                : Message::tr("It takes the lock with %1 and gives it no TTL. Use SET NX PX."))
        .arg(habits.takes);
}

} // namespace

Message adviceOnProgram(Probe probe, const Finding& finding, const LockHabits& habits,
                        const History& history) {
    if (finding.kind == FindingKind::WrongDelete) {
        return adviceOnRelease(habits);
    }
    if (finding.kind == FindingKind::Overlap && probe == Probe::Pause) {
        return Message::tr("This is true of every lock with a lease, and is no fault of the "
                           "program. If two holders would corrupt data, add a fencing token.");
    }
    if (finding.cause == Cause::NoLock && habits.takes.empty()) {
        return adviceOnMissingLock(history);
    }
    if (finding.cause == Cause::ShortLease || finding.cause == Cause::RenewalLate) {
        return adviceOnLease(habits);
    }
    if (finding.cause == Cause::NoLockTtl) {
        return adviceOnMissingTtl(habits);
    }
    if (finding.cause == Cause::NoNullMarker) {
        return Message::tr("It stores nothing for an id with no row. Store a marker under that "
                           "id's key, with a short TTL.");
    }
    if (probe == Probe::RedisDown) {
        return Message::tr("It waits for Redis longer than its callers wait for it. Give the "
                           "Redis client a command timeout of a second or two; in Spring Boot "
                           "that is spring.data.redis.timeout.");
    }
    if (probe == Probe::WriteRace) {
        return Message::tr("A load that read the row before the write stored it afterwards. Let "
                           "the writer delete the key while it holds the loader's lock, or refuse "
                           "a fill whose version is outdated. A second, later delete helps only "
                           "if it comes after the slowest load.");
    }
    return finding.advice;
}

} // namespace cachestorm
