#pragma once

#include "core/analysis/analysis.h"
#include "core/tuning/plan.h"
#include "core/tuning/trial.h"

namespace cachestorm {

/// One metric over the repeats of a cell.
struct MetricSpread {
    double median = 0;
    double min = 0;
    double max = 0;
};

/// One variant of one cell.
struct ConditionResult {
    std::string name;
    std::vector<Expectation> expectations;
    std::vector<Metrics> runs; ///< At least one.

    [[nodiscard]] MetricSpread spreadOf(Metric metric) const;
};

/// A limit that some run of a cell broke, where it broke it most.
struct MissedLimit {
    Expectation limit;
    std::string condition;
    double measured = 0;

    /// How far outside the limit, in the metric's unit.
    [[nodiscard]] double excess() const;
};

enum class CellVerdict : std::uint8_t {
    Passed,
    Missed,
    NotTested, ///< It missed no limit, but an event never fired, so nothing is proven.
    Disturbed, ///< The machine lagged even with no other run beside it, so nothing is proven.
};

enum class StudyVerdict : std::uint8_t {
    Passed, ///< A sweep missed no limit, or a search recommends a point.
    Missed, ///< A sweep missed a limit, or a search ran to its end and nothing passed.
    Inconclusive,
};

/// The runs of one combination of values.
struct StudyCell {
    GridPoint point;
    std::vector<ConditionResult> conditions;
    /// Its numbers come from a disturbed run, as it has no other.
    bool disturbed = false;
    /// In one of its runs an event never fired.
    bool untested = false;

    /// Adds a run. Disturbed runs are kept only until there is a sound one.
    void add(const std::vector<Variant>& variants, const TrialResult& result);

    [[nodiscard]] CellVerdict verdict() const;
    [[nodiscard]] bool passed() const { return verdict() == CellVerdict::Passed; }
    /// One for each limit that is broken.
    [[nodiscard]] std::vector<MissedLimit> misses() const;
    [[nodiscard]] bool breaks(const Expectation& limit) const;
    [[nodiscard]] int runs() const;
    /// The database reads in all its runs: how often the settings were put to the test.
    [[nodiscard]] std::int64_t loads() const;
    /// The highest in any condition and run.
    [[nodiscard]] double highest(Metric metric) const;
    /// The same on the seed that all cells share, by which they can be compared.
    [[nodiscard]] double highestInFirstRun(Metric metric) const;
};

/// A sweep or a search, as far as it has come.
struct Study {
    StudyPlan plan;
    std::vector<StudyCell> cells; ///< In the order of their points.
    /// Passed, also on seeds that the search had not used.
    std::optional<GridPoint> recommended;
    bool interrupted = false;
    /// A search has no answer, and had more to try when its budget was spent.
    bool outOfTime = false;
    std::optional<Error> failure; ///< What ended it early.

    Duration elapsed{};
    Duration timeInRuns{}; ///< The total time of its runs, without those that were thrown away.
    int runs = 0;
    int runsRepeated = 0; ///< Disturbed, and so thrown away.
    int mostAtOnce = 0;

    [[nodiscard]] const StudyCell* cellAt(const GridPoint& point) const;
    /// Makes the cell if there is none.
    StudyCell& cellFor(const GridPoint& point);
    /// Those that are not disturbed.
    [[nodiscard]] std::vector<const StudyCell*> soundCells() const;
    [[nodiscard]] std::vector<const StudyCell*> cellsThat(CellVerdict wanted) const;
    [[nodiscard]] StudyVerdict verdict() const;
    /// The distinct limits of all conditions.
    [[nodiscard]] std::vector<Expectation> limits() const;
    /// The one to draw first. A metric that must be zero is mostly flat, so others go before it.
    [[nodiscard]] Metric chartMetric() const;
    /// Those with limits first, then the ones that a storm is usually judged by.
    [[nodiscard]] std::vector<Metric> tellingMetrics() const;
};

} // namespace cachestorm
