#include "ui/timeline/time_scale.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

double nextRound(double atLeast, std::initializer_list<double> leadingDigits) {
    double decade = 1;
    while (true) {
        for (const double digits : leadingDigits) {
            if (const double round = std::floor(digits * decade); round >= atLeast) {
                return round;
            }
        }
        decade *= 10;
    }
}

} // namespace

double TimeScale::x(Time at) const {
    return left + (static_cast<double>((at - range.from).count()) * width /
                   static_cast<double>(range.length().count()));
}

Time TimeScale::timeAt(double x) const {
    return range.from + fromSeconds(toSeconds(range.length()) * (x - left) / width);
}

Duration TimeScale::lengthOf(double pixels) const {
    return std::max(Duration(1), fromSeconds(toSeconds(range.length()) * pixels / width));
}

Duration tickStep(Duration atLeast) {
    return Duration(std::llround(nextRound(static_cast<double>(atLeast.count()), {1, 2, 5})));
}

Duration bucketStep(Duration atLeast) {
    return std::chrono::milliseconds(std::llround(nextRound(toMilliseconds(atLeast), {1, 2.5, 5})));
}

double axisTop(double peak) {
    return nextRound(peak, {1, 1.2, 1.5, 2, 3, 4, 5, 6, 8});
}

TimeRange keptWithin(TimeRange range, TimeRange bounds) {
    const Duration length = std::min(range.length(), bounds.length());
    const Time from = std::clamp(range.from, bounds.from, bounds.to - length);
    return {from, from + length};
}

} // namespace cachestorm
