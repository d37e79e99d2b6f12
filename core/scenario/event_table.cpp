#include "core/scenario/event_table.h"

#include "core/text/words.h"

#include <algorithm>

namespace cachestorm {

bool EventInfo::takes(std::string_view key) const {
    return std::ranges::find(keys, key) != keys.end();
}

std::span<const EventInfo> eventTable() {
    static const std::vector<EventInfo> table = checkedTable(
        std::vector<EventInfo>{
            {EventKind::Burst,
             {"count"},
             Message::tr("That many requests arrive in the same instant.")},
            {EventKind::Set,
             {"key", "to", "over", "for"},
             Message::tr("A live setting takes another value, at once or evenly over a time, and "
                         "returns to the old one afterwards.")},
            {EventKind::Expire,
             {"all"},
             Message::tr("The time of the hot key, or of every key, is up.")},
            {EventKind::Write,
             {},
             Message::tr("The hot row gets a new version, and cache.on_write follows.")},
            {EventKind::Evict,
             {"what"},
             Message::tr("Redis drops the hot key's value or its lock.")},
            {EventKind::FailDb,
             {"for"},
             Message::tr("Queries that start in this time run as long as usual, then fail.")},
            {EventKind::Hang,
             {"node", "for"},
             Message::tr("One request stands still, while its node and the watchdog carry on.")},
            {EventKind::Pause,
             {"node", "for"},
             Message::tr(
                 "A whole node stands still, with its watchdog, as in a long garbage collection.")},
            {EventKind::Crash,
             {"node", "for"},
             Message::tr(
                 "A node dies without cleaning up. Its requests fail, and new ones go to the "
                 "other nodes until it restarts.")},
            {EventKind::Partition,
             {"node", "for"},
             Message::tr("Nothing passes between a node and Redis. What was held up is delivered "
                         "afterwards.")},
            {EventKind::Drop,
             {"what", "node", "for"},
             Message::tr(
                 "With \"reply\", Redis executes a node's next command and the reply is lost. With "
                 "\"notification\", pub/sub messages are lost, for all nodes or for one.")},
            {EventKind::Skew,
             {"node", "to", "for"},
             Message::tr("A node's clock is ahead by this much, or behind if it is negative.")},
            {EventKind::CutReplica,
             {"for"},
             Message::tr(
                 "The replicas hear nothing from their primary, until the time is over or one "
                 "is promoted.")},
            {EventKind::KillRedis,
             {"count", "for"},
             Message::tr("The private server with the hot key's lock is killed, or that many of "
                         "Redlock's five. It restarts empty.")},
        },
        &EventInfo::kind);
    return table;
}

const EventInfo& infoOf(EventKind kind) {
    return eventTable()[raw(kind)];
}

std::span<const TriggerInfo> triggerTable() {
    const auto always = [](const Settings&) { return true; };
    const auto withLock = [](const Settings& s) { return s.usesLock(); };
    static const std::vector<TriggerInfo> table{
        {Step::Missed, Message::tr("The cache had no fresh value."),
         [](const Settings& s) { return s.strategyTraits().usesCache; }},
        {Step::LockSet, Message::tr("Between SETNX and EXPIRE of a two-step lock."),
         [](const Settings& s) {
             return s.usesLock() && s.lockTraits().handWritten &&
                    s.lock.acquire == LockAcquire::TwoStep;
         }},
        {Step::Locked, Message::tr("The lock was granted."), withLock},
        {Step::Counted,
         Message::tr("The INCR of a limiter in Redis has returned 1; with two steps, EXPIRE is yet "
                     "to come."),
         [](const Settings& s) { return s.limiter.kind != LimiterKind::Local; }},
        {Step::Loaded, Message::tr("The query has answered."), always},
        {Step::Filled, Message::tr("The value is stored."), always},
        {Step::UnlockChecked, Message::tr("Between GET and DEL of a two-step release."),
         [](const Settings& s) {
             return s.usesLock() && s.lockTraits().handWritten &&
                    s.lock.release == LockRelease::GetDel;
         }},
        {Step::Unlocked, Message::tr("The lock is released."), withLock},
        {Step::Committed,
         Message::tr("A writer is between its commit and what it does to the cache. A crash or a "
                     "hang here acts on that write alone."),
         always},
    };
    return table;
}

const TriggerInfo* triggerAt(Step step) {
    const auto table = triggerTable();
    const auto found = std::ranges::find(table, step, &TriggerInfo::step);
    return found == table.end() ? nullptr : &*found;
}

Step triggerNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const TriggerInfo& trigger : triggerTable()) {
        names.push_back(nameOf(trigger.step));
    }
    return triggerTable()[indexOfName(name, names, Message::tr("There is no step \"%1\"."))].step;
}

} // namespace cachestorm
