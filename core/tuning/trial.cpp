#include "core/tuning/trial.h"

#include "core/storm/simulator.h"
#include "core/storm/storm.h"

namespace cachestorm {

namespace {

std::unique_ptr<Run> runInRealTime(const Scenario& scenario, ServerProvider& servers,
                                   const std::stop_token& stop) {
    auto run = std::make_unique<Run>(scenario);
    Storm storm(*run, servers);
    storm.wait([&](Storm::Phase /*phase*/) {
        if (stop.stop_requested()) {
            storm.stop();
        }
    });
    return run;
}

} // namespace

void chooseClock(StudyPlan& plan, ServerProvider& servers) {
    plan.clock = ClockKind::Virtual;
    plan.check();
    for (const GridPoint& point : plan.outline()) {
        const ChosenClock chosen =
            servers.chooseClock(plan.scenarioAt(point).resolve(), ClockKind::Virtual);
        if (chosen.kind == ClockKind::Real) {
            plan.clock = chosen.kind;
            plan.clockFallback = chosen.fallback;
            break;
        }
    }
    plan.check();
}

TrialRunner stormsOn(ServerProvider& servers, ClockKind clock) {
    return [&servers, clock](const Scenario& scenario,
                             const std::stop_token& stop) -> std::optional<TrialResult> {
        const std::unique_ptr<Run> ended = clock == ClockKind::Virtual
                                               ? Simulator(servers).run(scenario, stop)
                                               : runInRealTime(scenario, servers, stop);
        const Run& run = *ended;
        if (run.recording().info.interrupted) {
            if (stop.stop_requested()) {
                return std::nullopt;
            }
            // Leaving its cell out would let the others pass for the whole study.
            throw serverError(Message::tr("A run ended early, so its cell cannot be judged. Run "
                                          "those settings by themselves to see why."));
        }
        TrialResult result{.disturbed = run.disturbed(), .untested = run.untested()};
        for (const Analysis& analysis : run.variants()) {
            result.metrics.push_back(analysis.metrics());
        }
        return result;
    };
}

int defaultJobsOn(const ServerOptions& servers) {
    return servers.redisUrl.empty() && servers.databaseUrl.empty() ? 0 : 1;
}

} // namespace cachestorm
