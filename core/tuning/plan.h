#pragma once

#include "core/history/run_info.h"
#include "core/scenario/scenario.h"
#include "core/tuning/axis.h"

namespace cachestorm {

namespace limits {
inline constexpr std::int64_t sweepCells = 10'000;
inline constexpr int repeats = 100;
inline constexpr int jobs = 256;
inline constexpr std::size_t tunedSettings = 4;
} // namespace limits

/// What a sweep or a search is asked to do.
struct StudyPlan {
    enum class Kind : std::uint8_t { Sweep, Tune };

    Kind kind = Kind::Sweep;
    Scenario scenario;
    std::vector<SweepAxis> axes;
    int repeats = 1;                           ///< Sweep: runs of each cell.
    Duration budget = std::chrono::minutes(1); ///< Tune.
    std::optional<Metric> minimize; ///< Tune: of the safe points, the one where this is least.
    ClockKind clock = ClockKind::Real;
    std::optional<Message> clockFallback; ///< Why it is real, where the default was virtual.
    bool fitDuration = false; ///< Each run outlasts its own lease, wait and slowest query.
    int jobs = 0;             ///< The most runs at once; 0 leaves it to the machine.
    bool staggered = true;    ///< In real time, runs start a little apart, so their peaks differ.

    /// Throws Error for a plan that is too large or has a cell that cannot run.
    void check() const;
    /// Every cell of a sweep, or the corners of a search.
    [[nodiscard]] std::vector<GridPoint> outline() const;
    /// The cell with each setting at its largest, once for each job that the user asked for.
    [[nodiscard]] std::vector<Variant> heaviestLoad() const;

    /// What is run for a cell; each `draw` has its own seed. A search adds its safeguards.
    [[nodiscard]] Scenario scenarioAt(const GridPoint& point, int draw = 0) const;
    /// "lock.lease = 800ms, lock.wait = 3s"
    [[nodiscard]] std::string settingsAt(const GridPoint& point) const;
};

} // namespace cachestorm
