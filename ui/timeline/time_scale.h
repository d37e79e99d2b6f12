#pragma once

#include "core/history/history.h"

namespace cachestorm {

/// Maps a range of the run onto pixels.
struct TimeScale {
    TimeRange range;
    double left = 0;
    double width = 1;

    [[nodiscard]] double x(Time at) const;
    [[nodiscard]] Time timeAt(double x) const;
    /// The time that so many pixels stand for; at least a microsecond.
    [[nodiscard]] Duration lengthOf(double pixels) const;
};

/// The next of 1, 2, 5, 10, ... microseconds.
Duration tickStep(Duration atLeast);
/// The next of 1, 2, 5, 10, 25, 50, 100, 250, ... milliseconds: whole buckets of the history, and
/// from 25 on whole windows.
Duration bucketStep(Duration atLeast);
/// A round number for the top of an axis: at least `peak`, and whole.
double axisTop(double peak);

/// Of the same length, or of the bounds' if that is less, and moved to lie within them.
TimeRange keptWithin(TimeRange range, TimeRange bounds);

} // namespace cachestorm
