#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

/// The most that a scenario may ask for. Anything beyond is refused before a server starts.
namespace cachestorm::limits {

inline constexpr std::size_t fileBytes = std::size_t{1} << 20U;
/// Each dot of a key opens a table, and the TOML library walks nested tables on the stack.
inline constexpr std::size_t dotsInFile = 30'000;
inline constexpr std::size_t nameBytes = 200;
inline constexpr std::size_t variants = 16;
inline constexpr std::size_t events = 10'000;

inline constexpr std::chrono::hours duration{24};
/// A TTL, a lease, a timeout or a clock's error.
inline constexpr std::chrono::hours timeSpan{24 * 30};

inline constexpr double rate = 10'000'000;
inline constexpr double writeRate = 100'000;
inline constexpr std::int64_t users = 1'000'000;
inline constexpr std::int64_t burst = 1'000'000;
inline constexpr std::int64_t keys = 10'000'000;
inline constexpr std::int64_t absentIds = 1'000'000'000'000;
inline constexpr std::int64_t nodes = 256;
/// Threads, connections or places in a queue, on one node.
inline constexpr std::int64_t poolSize = 1'000'000;
inline constexpr std::int64_t seed = 1'000'000'000'000'000;

} // namespace cachestorm::limits
