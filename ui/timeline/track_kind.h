#pragma once

#include <cstdint>

namespace cachestorm {

enum class TrackKind : std::uint8_t {
    Requests,
    Database,
    Latency,
    Lock,
    Watchdog,
    Stale,
    Breaker,
    Servers,
};

} // namespace cachestorm
