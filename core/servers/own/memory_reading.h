#pragma once

#include "core/redis/address.h"
#include "core/redis/command.h"
#include "core/redis/reply.h"

namespace cachestorm {

/// What one primary of the user's Redis says about its memory.
struct MemoryReading {
    static Command request();
    /// `info` answers `request`; `database` is the number of the one that the run uses.
    MemoryReading(Endpoint from, const Reply& info, int database);

    /// How much of maxmemory a run must leave free to be started. It is stopped at half of that.
    [[nodiscard]] std::int64_t reserve() const;
    /// What Redis allocates, all at once, for larger hash tables if that many keys are added.
    [[nodiscard]] std::int64_t tableGrowthFor(std::int64_t addedKeys) const;

    Endpoint server;
    bool known;         ///< False if the user may not send INFO.
    std::int64_t limit; ///< maxmemory, or zero for none.
    std::int64_t used;
    std::int64_t keys = 0;
    std::int64_t keysWithTtl = 0;
};

/// "12.5 MB"
std::string formatMemory(std::int64_t bytes);

} // namespace cachestorm
