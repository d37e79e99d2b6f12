#pragma once

#include "core/scenario/ids.h"
#include "core/scenario/setting_table.h"
#include "core/scenario/step.h"

#include <optional>

namespace cachestorm {

NAMED_ENUM(EventKind,
    Burst,
    Set,
    Expire,
    Write,
    Evict,
    FailDb,
    Hang,
    Pause,
    Crash,
    Partition,
    Drop,
    Skew,
    CutReplica,
    KillRedis
);

NAMED_ENUM(Evicted, Value, Lock);
NAMED_ENUM(Dropped, Reply, Notification);

/// One `[[event]]` of a scenario, or the same thing done by hand during a run.
struct Event {
    EventKind kind = EventKind::Burst;
    Time at{};
    std::optional<Step> step;
    NodeId node = NodeId::None;
    std::optional<Duration> length; ///< `for`; without it, to the end.
    std::int64_t count = 1;         ///< burst, kill_redis
    std::string key;                ///< set
    Value to;                       ///< set; for skew a Duration, which may be negative
    bool all = false;               ///< expire
    Evicted what = Evicted::Value;  ///< evict

    Dropped dropped = Dropped::Reply; ///< drop; its `what` in a file
    Duration over{};                  ///< set: how long the setting takes to get there

    bool operator==(const Event&) const = default;
};

bool hitsNode(EventKind kind);
/// Whether the event acts on one node. Some act on a write, or on all nodes.
bool hitsOneNode(const Event& event);
/// Whether it is a crash or a hang of the writer that has just committed.
bool stopsWriter(const Event& event);
/// Whether it is meant for whoever holds the hot key's lock, as it names no node or step.
bool aimsAtHolder(const Event& event);
/// A short phrase for a mark or a menu: "Pause", "Query time → 1.5 s".
Message describe(const Event& event);

/// Throws Error if the event makes no sense with these settings, with the reason.
void checkEvent(const Event& event, const Settings& settings);
/// Whether it lasts for a time, rather than being over at once.
bool lasts(const Event& event);

/// Whether a request can ever come to a step that triggers events.
bool canReach(Step step, const Settings& settings);

/// The lines below `[[event]]`.
std::string toToml(const Event& event);
/// Reads what toToml wrote. Throws Error.
Event parseEvent(std::string_view toml);

} // namespace cachestorm
