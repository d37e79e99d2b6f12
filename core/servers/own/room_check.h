#pragma once

#include "core/servers/own/footprint.h"
#include "core/servers/own/memory_reading.h"

namespace cachestorm {

/// What runs that are under way may add to each primary.
struct ReservedRoom {
    std::int64_t bytes = 0;
    std::int64_t keys = 0;
};

/// Why the run does not fit on this primary beside the others, with what takes the room and what
/// to change. Nothing if it fits.
std::optional<Message> lackOfRoom(const Footprint& run, const ReservedRoom& others,
                                  const MemoryReading& memory);

} // namespace cachestorm
