#include "core/scenario/event_table.h"

#include <algorithm>

namespace cachestorm {

bool ActionInfo::takes(std::string_view key) const {
    return std::ranges::find(keys, key) != keys.end();
}

std::span<const ActionInfo> actionTable() {
    static const std::vector<ActionInfo> table{
        {"burst", {"count"}, Message::tr("That many requests arrive in the same instant.")},
        {"set",
         {"key", "to", "for"},
         Message::tr("A live setting takes another value, and returns to the old one afterwards.")},
        {"expire", {"all"}, Message::tr("The time of the hot key, or of every key, is up.")},
        {"write", {}, Message::tr("The hot row gets a new version, and cache.on_write follows.")},
        {"evict", {"what"}, Message::tr("Redis drops the hot key's value or its lock.")},
        {"fail_db",
         {"for"},
         Message::tr("Queries that start in this time run as long as usual, then fail.")},
        {"hang",
         {"node", "for"},
         Message::tr("One request stands still, while its node and the watchdog carry on.")},
        {"pause",
         {"node", "for"},
         Message::tr(
             "A whole node stands still, with its watchdog, as in a long garbage collection.")},
        {"crash",
         {"node", "for"},
         Message::tr("A node dies without cleaning up. Its requests fail, and new ones go to the "
                     "other nodes until it restarts.")},
        {"partition",
         {"node", "for"},
         Message::tr(
             "Nothing passes between a node and Redis. What was held up is delivered afterwards.")},
        {"skew",
         {"node", "to", "for"},
         Message::tr("A node's clock is ahead by this much, or behind if it is negative.")},
        {"cut_replica",
         {"for"},
         Message::tr("The replicas hear nothing from their primary, until the time is over or one "
                     "is promoted.")},
        {"kill_redis",
         {"count", "for"},
         Message::tr("The private server with the hot key's lock is killed, or that many of "
                     "Redlock's five. It restarts empty.")},
    };
    return table;
}

std::span<const TriggerInfo> triggerTable() {
    static const std::vector<TriggerInfo> table{
        {"missed", Message::tr("The cache had no fresh value.")},
        {"lock_set", Message::tr("Between SETNX and EXPIRE of a two-step lock.")},
        {"locked", Message::tr("The lock was granted.")},
        {"counted", Message::tr("The INCR of a limiter in Redis has returned 1; with two steps, "
                                "EXPIRE is yet to come.")},
        {"loaded", Message::tr("The query has answered.")},
        {"filled", Message::tr("The value is stored.")},
        {"unlock_checked", Message::tr("Between GET and DEL of a two-step release.")},
        {"unlocked", Message::tr("The lock is released.")},
    };
    return table;
}

} // namespace cachestorm
