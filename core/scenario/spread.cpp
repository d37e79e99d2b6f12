#include "core/scenario/spread.h"

#include "core/scenario/limits.h"

#include <boost/math/special_functions/erf.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cachestorm {
namespace {

double normalQuantile(double share) {
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double inside = std::clamp(share, 1e-15, 1 - 1e-15);
    return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * inside, InDoubles());
}

double sigmaOf(const Spread& spread) {
    static const double p99 = normalQuantile(0.99);
    return std::log(toSeconds(spread.high) / toSeconds(spread.low)) / p99;
}

/// A log-normal tail has no end, and a Duration has.
Duration medianTimesExp(const Spread& spread, double exponent) {
    return fromSeconds(
        std::min(toSeconds(spread.low) * std::exp(exponent), toSeconds(limits::timeSpan)));
}

} // namespace

Duration Spread::quantile(double share) const {
    if (low == high) {
        return low;
    }
    if (shape == Shape::LogNormal) {
        return medianTimesExp(*this, sigmaOf(*this) * normalQuantile(share));
    }
    return low + fromSeconds(toSeconds(high - low) * share);
}

Duration Spread::mean() const {
    if (shape == Shape::LogNormal) {
        const double sigma = sigmaOf(*this);
        return medianTimesExp(*this, sigma * sigma / 2);
    }
    return (low + high) / 2;
}

} // namespace cachestorm
