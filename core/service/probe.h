#pragma once

#include "core/analysis/run.h"
#include "core/text/enums.h"

#include <memory>
#include <vector>

namespace cachestorm {

NAMED_ENUM(Probe, Burst, SlowLoad, Pause, Crash, AbsentId, RedisDown, WriteRace);
NAMED_ENUM(ProbeVerdict, Held, Broke, NotTried);

inline constexpr std::int64_t probeBurstRequests = 200;

struct ProbeResult {
    Probe probe{};
    ProbeVerdict verdict = ProbeVerdict::NotTried;
    Message summary; ///< What happened, or why it was not tried.
    /// Those that this probe is about, with advice in terms of the program's own commands.
    std::vector<Finding> findings;
    std::shared_ptr<const Run> evidence; ///< Null if nothing was recorded.
};

/// What the probe does to the program.
Message describe(Probe probe);
Message describe(ProbeVerdict verdict);

} // namespace cachestorm
