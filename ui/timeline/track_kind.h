#pragma once

#include "core/text/enums.h"

namespace cachestorm {

NAMED_ENUM(TrackKind, Requests, Database, Latency, Lock, Watchdog, Stale, Breaker, Servers);

} // namespace cachestorm
