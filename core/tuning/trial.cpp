#include "core/tuning/trial.h"

#include "core/storm/storm.h"

namespace cachestorm {

TrialRunner stormsOn(ServerProvider& servers) {
    return [&servers](const Scenario& scenario,
                      const std::stop_token& stop) -> std::optional<TrialResult> {
        Run run(scenario);
        Storm storm(run, servers);
        storm.wait([&](Storm::Phase /*phase*/) {
            if (stop.stop_requested()) {
                storm.stop();
            }
        });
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
