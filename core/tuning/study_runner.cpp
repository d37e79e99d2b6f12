#include "core/tuning/study_runner.h"

#include "core/tuning/region.h"
#include "core/tuning/trial_pool.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// Estimated from short runs of the middle cell's first condition. The shortest is nearly all
/// set-up.
Duration timeOfOneRun(const StudyPlan& plan, const TrialRunner& runner,
                      const std::stop_token& stop) {
    using namespace std::chrono_literals;
    GridPoint middle;
    for (const SweepAxis& axis : plan.axes) {
        middle.push_back(axis.size() / 2);
    }
    const std::vector<Variant> variants = plan.scenarioAt(middle).resolve();
    const Duration length = variants.front().settings.duration;
    if (plan.clock == ClockKind::Real) {
        return length;
    }
    const auto timeOf = [&](Duration duration) {
        Scenario sample{.shared = layerOf(variants.front().settings)};
        sample.setEverywhere("duration", duration);
        const auto began = std::chrono::steady_clock::now();
        runner(sample, stop);
        return std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - began);
    };
    Duration sampled = std::min<Duration>(length, 1s);
    Duration withTraffic = timeOf(sampled);
    const Duration setUp = std::min(timeOf(1ms), withTraffic);
    // Light traffic needs a longer sample, or its cost is lost in the noise of the set-up.
    while (sampled < length && withTraffic - setUp < 100ms && !stop.stop_requested()) {
        sampled = std::min(length, sampled * 4);
        withTraffic = std::max(timeOf(sampled), setUp);
    }
    return (setUp + fromSeconds(toSeconds(withTraffic - setUp) *
                                (toSeconds(length) / toSeconds(sampled)))) *
           std::ssize(variants);
}

void sweepGrid(Study& study, const TrialRunner& runner, const StudyObserver& observer) {
    std::vector<Trial> trials;
    const std::vector<GridPoint> points = study.plan.outline();
    for (int draw = 0; draw < study.plan.repeats; ++draw) {
        for (const GridPoint& point : points) {
            trials.push_back({point, draw});
        }
    }
    const Duration planned = study.plan.clock == ClockKind::Real
                                 ? study.plan.scenarioAt(points.front()).settingsOf({}).duration
                                 : Duration{};
    TrialPool pool(study, runner, [&] {
        const std::int64_t rounds =
            (std::ssize(trials) - study.runs + pool.width() - 1) / pool.width();
        return observer(study, {Message::tr("Runs: %1 of %2")
                                    .arg(formatCount(study.runs))
                                    .arg(formatCount(std::ssize(trials))),
                                std::max(pool.usualTime(), planned) * rounds});
    });
    pool.run(trials);
}

/// Runs a coarse grid, then the edge of the region that passes. It then confirms the middle of that
/// region, and measures how far the region reaches to each side.
class RegionSearch {
public:
    RegionSearch(Study& study, const TrialRunner& runner, const StudyObserver& observer)
        : m_study(study), m_budget(study.plan.budget), m_pool(study, runner, [this, &observer] {
              return observer(m_study, {m_stage, std::max(m_budget - m_study.elapsed, Duration())});
          }) {}

    void run() {
        // If all that passed fails its confirmation, there is more to explore.
        for (int before = -1; !m_study.recommended && m_study.runs > before;) {
            before = m_study.runs;
            explore();
            settleOnMiddle();
        }
        m_study.outOfTime = !m_study.recommended && !m_pool.ended() && hasMoreToTry();
    }

private:
    static constexpr int freshSeeds = 3;

    void settleOnMiddle() {
        // The middle of a sparse grid may lie right beside an edge, so look to each side first.
        if (const std::optional<GridPoint> guess = bestPoint()) {
            while (tryPoints(crossPoints(m_study, *guess, width()), m_budget * 2 / 3)) {
            }
        }
        constexpr int mostMoves = 8;
        for (int move = 0; move < mostMoves && hasTimeFor(1); ++move) {
            const std::optional<GridPoint> middle = bestPoint();
            if (!middle || !isWorthMovingTo(*middle)) {
                break;
            }
            if (confirm(*middle)) {
                m_study.recommended = middle;
                measureRanges(*middle);
            }
        }
    }

    [[nodiscard]] std::optional<GridPoint> bestPoint() const {
        return m_study.plan.minimize ? lowestPoint(m_study, *m_study.plan.minimize)
                                     : deepestPoint(m_study);
    }

    [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(m_pool.width()); }

    [[nodiscard]] bool hasTimeFor(int rounds) const {
        return !m_pool.ended() && m_study.elapsed + m_pool.usualTime() * rounds < m_budget;
    }

    [[nodiscard]] bool anyPassed() const {
        return std::ranges::any_of(m_study.cells, &StudyCell::passed);
    }

    [[nodiscard]] bool gridIsUnfinished() const {
        return std::ranges::any_of(
            m_coarse, [&](const GridPoint& point) { return m_study.cellAt(point) == nullptr; });
    }

    [[nodiscard]] bool hasMoreToTry() const {
        return anyPassed() || gridIsUnfinished() || !edgePoints(m_study, width()).empty();
    }

    /// A new middle costs a confirmation and new ranges, so it must be clearly deeper.
    [[nodiscard]] bool isWorthMovingTo(const GridPoint& point) const {
        if (const std::optional<Metric> metric = m_study.plan.minimize;
            metric && m_study.recommended) {
            return m_study.cellAt(point)->highestInFirstRun(*metric) <
                   m_study.cellAt(*m_study.recommended)->highestInFirstRun(*metric);
        }
        return !m_study.recommended ||
               (hasTimeFor(3) &&
                depthOf(m_study, point) > 1.4 * depthOf(m_study, *m_study.recommended));
    }

    /// False if that taught nothing new.
    bool tryPoints(const std::vector<GridPoint>& points, Duration endBy) {
        std::vector<Trial> trials;
        for (const GridPoint& point : points) {
            if (m_study.cellAt(point) == nullptr) {
                trials.push_back({point});
            }
        }
        const int before = m_study.runs;
        m_pool.run(trials, endBy, m_budget);
        return m_study.runs > before;
    }

    /// Leaves most of the time for the middle, unless there is none to be found yet.
    void explore() {
        const auto endBy = [&] { return anyPassed() ? m_budget * 2 / 5 : m_budget; };
        m_stage = Message::tr("Coarse pass");
        tryPoints(m_coarse, m_budget * 2 / 5);
        // A narrow region lies between cells that miss in different ways, and slow runs would
        // spend the whole budget on the grid around it.
        while (!anyPassed() && gridIsUnfinished() &&
               tryPoints(edgePoints(m_study, width()), m_budget * 3 / 5)) {
        }
        if (!anyPassed()) {
            tryPoints(m_coarse, m_budget * 3 / 4);
        }
        m_stage = Message::tr("Refining the edge");
        while (tryPoints(edgePoints(m_study, width()), endBy()) ||
               (!anyPassed() && tryPoints(m_coarse, endBy()))) {
        }
    }

    bool confirm(const GridPoint& point) {
        m_stage = Message::tr("Confirming on fresh seeds");
        const auto soundRuns = [&] {
            const StudyCell* cell = m_study.cellAt(point);
            return cell == nullptr || cell->disturbed ? 0 : cell->runs();
        };
        std::vector<Trial> trials;
        trials.reserve(freshSeeds);
        for (int i = 0; i < freshSeeds; ++i) {
            trials.push_back({point, ++m_lastDraw});
        }
        const int before = soundRuns();
        m_pool.run(trials, m_budget, m_budget);
        return soundRuns() > std::max(before, 1) && m_study.cellAt(point)->passed();
    }

    void measureRanges(const GridPoint& middle) {
        m_stage = Message::tr("Measuring the safe ranges");
        while (tryPoints(crossPoints(m_study, middle, width()), m_budget)) {
        }
    }

    Study& m_study;
    Duration m_budget;
    Message m_stage;
    int m_lastDraw = 0;
    TrialPool m_pool;
    std::vector<GridPoint> m_coarse = coarsePoints(m_study.plan, width());
};

} // namespace

Message describe(const Study& study, const StudyProgress& progress) {
    const Message line = study.plan.kind == StudyPlan::Kind::Sweep
                             ? Message::tr("%1 · passed: %2 of %3 · about %4 left")
                             : Message::tr("%1 · passed: %2 of %3 · at most %4 left");
    return line.arg(progress.stage)
        .arg(formatCount(std::ranges::count_if(study.cells, &StudyCell::passed)))
        .arg(formatCount(std::ssize(study.cells)))
        .arg(formatDuration(std::max(std::chrono::ceil<std::chrono::seconds>(progress.left),
                                     std::chrono::seconds(1))));
}

Message estimateOf(const StudyPlan& plan, const TrialRunner& runner, const std::stop_token& stop) {
    const Duration each = timeOfOneRun(plan, runner, stop);
    const int width = Parallelism(plan, std::thread::hardware_concurrency()).limit();
    // A search runs its coarse grid, about as many cells again along the edge, then each range.
    constexpr std::int64_t runsForEachRange = 12;
    const std::int64_t runs = plan.kind == StudyPlan::Kind::Sweep
                                  ? std::ssize(plan.outline()) * plan.repeats
                                  : (2 * std::ssize(coarsePoints(plan, width))) +
                                        (runsForEachRange * std::ssize(plan.axes));
    const Duration total =
        std::chrono::ceil<std::chrono::seconds>(each * ((runs + width - 1) / width));
    const Message pace =
        (plan.clock == ClockKind::Virtual
             ? Message::tr("A run takes about %1 on the virtual clock, with %2 at a time.")
             : Message::tr("A run takes about %1 in real time, with %2 at a time."))
            .arg(formatDuration(each))
            .arg(formatCount(width));
    if (plan.kind == StudyPlan::Kind::Tune && total > plan.budget) {
        return Message::tr(
                   "%1 A full search would take about %2, so the budget of %3 gives coarser edges.")
            .arg(pace)
            .arg(formatDuration(total))
            .arg(formatDuration(plan.budget));
    }
    return Message::tr("%1 This will take about %2.").arg(pace).arg(formatDuration(total));
}

Study runStudy(StudyPlan plan, const TrialRunner& runner, const StudyObserver& observer) {
    plan.check();
    Study study{.plan = std::move(plan)};
    if (study.plan.kind == StudyPlan::Kind::Sweep) {
        sweepGrid(study, runner, observer);
    } else {
        RegionSearch(study, runner, observer).run();
    }
    return study;
}

} // namespace cachestorm
