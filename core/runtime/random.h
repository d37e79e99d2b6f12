#pragma once

#include <cstdint>
#include <random>

namespace cachestorm {

/// One stream for each purpose, so that a changed setting shifts no draws but its own. A stream's
/// number is part of its seed, so new ones go at the end.
enum class Draws : std::uint8_t {
    Arrivals,
    Keys,
    Writes,
    WrittenKeys,
    Think,
    Queries,
    Lives,
    WarmUpLoads,
    EarlyReloads,
    LockRetries,
    RedisLatency,
    ClientIds,
    Commits,
    Overhead,
    CallerRetries,
    Ages,
};

/// Seeded draws that are the same with every standard library.
class Random {
public:
    Random(std::int64_t seed, Draws stream);

    /// Strictly between 0 and 1.
    double share() { return (static_cast<double>(m_engine() >> 12) + 0.5) * 0x1p-52; }
    /// From 1 to `count`.
    std::uint64_t uniform(std::uint64_t count) { return (m_engine() % count) + 1; }
    /// From 1 to `count`, each in proportion to its number to the power of −`skew`.
    std::uint64_t zipf(std::uint64_t count, double skew);

private:
    std::mt19937_64 m_engine;
};

} // namespace cachestorm
