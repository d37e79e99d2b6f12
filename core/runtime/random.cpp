#include "core/runtime/random.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {

Random::Random(std::int64_t seed, Draws stream) {
    std::seed_seq sequence{seed, seed >> 32, static_cast<std::int64_t>(stream)};
    m_engine.seed(sequence);
}

// Rejection-inversion (Hörmann and Derflinger, 1996) needs no table, so the skew can change live.
std::uint64_t Random::zipf(std::uint64_t count, double skew) {
    if (count == 1) {
        return 1;
    }
    if (skew == 0) {
        return uniform(count);
    }
    const double rise = 1 - skew;
    const auto area = [rise](double x) {
        return rise == 0 ? std::log(x) : std::expm1(rise * std::log(x)) / rise;
    };
    const auto positionOf = [rise](double y) {
        return std::exp(rise == 0 ? y : std::log1p(rise * y) / rise);
    };
    const auto last = static_cast<double>(count);
    const double low = area(1.5) - 1;
    const double high = area(last + 0.5);
    while (true) {
        const double drawn = low + (share() * (high - low));
        const double rank = std::clamp(std::round(positionOf(drawn)), 1.0, last);
        if (drawn >= area(rank + 0.5) - std::pow(rank, -skew)) {
            return static_cast<std::uint64_t>(rank);
        }
    }
}

} // namespace cachestorm
