#pragma once

#include "core/service/probe.h"
#include "core/wire/recogniser.h"

namespace cachestorm {

/// The fix for what a probe found, in terms of the commands that the program was seen to send.
Message adviceOnProgram(Probe probe, const Finding& finding, const LockHabits& habits,
                        const History& history);

} // namespace cachestorm
