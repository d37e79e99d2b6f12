#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// Keys of one kind, and the memory that they take.
struct KeyFootprint {
    void add(double keys, std::int64_t bytesEach);

    std::int64_t count = 0;
    std::int64_t bytes = 0;
};

/// The most that a run can add to one primary of a Redis, worked out from its settings.
struct Footprint {
    /// What every run needs: the scripts, the statistics that Redis keeps for each command that
    /// it has seen, and the connections that check and watch the server.
    static constexpr std::int64_t fixedBytes = 768 << 10;

    /// All variants together. Keys spread over the primaries; `maxCommands` is zero without a cap.
    Footprint(const std::vector<Variant>& variants, std::int64_t primaries,
              std::int64_t maxCommands);

    [[nodiscard]] std::int64_t keys() const;
    [[nodiscard]] std::int64_t connectionBytes() const;
    [[nodiscard]] std::int64_t bytes() const;

    KeyFootprint rowKeys;    ///< Values, with their fences, tokens and error markers.
    KeyFootprint absentKeys; ///< Null markers, with the same.
    KeyFootprint locks;
    std::int64_t connections = 0;
    std::int64_t bufferBytes = 0; ///< The commands, replies and subscriptions of jobs under way.
};

} // namespace cachestorm
