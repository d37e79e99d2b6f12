#pragma once

#include "core/text/units.h"

namespace cachestorm {

/// A duration that may differ from draw to draw.
struct Spread {
    enum class Shape : std::uint8_t { Fixed, Uniform, LogNormal };

    Shape shape = Shape::Fixed;
    Duration low{};  ///< The value, the least, or the median.
    Duration high{}; ///< The value, the most, or the p99.

    static constexpr Spread fixed(Duration value) { return {Shape::Fixed, value, value}; }

    /// The duration that `share` of the draws stay below; `share` lies strictly between 0 and 1.
    [[nodiscard]] Duration quantile(double share) const;
    [[nodiscard]] Duration mean() const;
    [[nodiscard]] bool isZero() const { return high == Duration::zero(); }

    bool operator==(const Spread&) const = default;
};

} // namespace cachestorm
