#include "app/preparation.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/service/service_storm.h"
#include "core/storm/storm.h"
#include "core/text/paths.h"
#include "core/text/words.h"

namespace cachestorm {
namespace {

Message progressOfRun(const Run& run) {
    std::uint64_t requests = 0;
    std::uint64_t queries = 0;
    for (const Analysis& analysis : run.variants()) {
        requests += analysis.history().sum(Counter::Requests);
        queries += analysis.history().sum(Counter::DbQueries);
    }
    return Message::tr("%1 of %2 · requests: %3 · DB queries: %4")
        .arg(formatDuration(run.end()))
        .arg(formatDuration(run.variants().front().variant().settings.duration))
        .arg(formatCount(static_cast<std::int64_t>(requests)))
        .arg(formatCount(static_cast<std::int64_t>(queries)));
}

/// A failure is returned, as what was recorded before it is still worth keeping.
std::optional<Error> playToTheEnd(Run& run, ServerProvider& servers,
                                  const std::optional<ServicePlan>& plan) {
    ProgressLine progress;
    const std::unique_ptr<Storm> started =
        plan ? startServiceStorm(run, *plan, servers) : std::make_unique<Storm>(run, servers);
    Storm& storm = *started;
    return failureOf([&] {
        storm.wait([&](Storm::Phase phase) {
            if (wasInterrupted()) {
                storm.stop();
            }
            progress.show(phase == Storm::Phase::Preparing ? storm.progress() : progressOfRun(run));
        });
    });
}

ServicePlan planFor(const Scenario& scenario, const Arguments& arguments) {
    requirePrivateServers(arguments.servers);
    std::vector<Service> services;
    services.reserve(arguments.services.size());
    for (const std::string& file : arguments.services) {
        services.push_back(loadService(pathOf(file)));
    }
    return planServiceStorm(scenario, services);
}

} // namespace

ExitStatus runCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    const std::vector<Variant> variants =
        within(Message::verbatim(arguments.source), [&] { return scenario.resolve(); });
    checkRecordingTarget(arguments.saveTo);
    ServerProvider servers(arguments.servers);
    std::optional<ServicePlan> plan;
    if (arguments.services.empty()) {
        confirmLoad(servers, variants, arguments);
    } else {
        plan = planFor(scenario, arguments);
        confirmLoad(loadToConfirm(*plan, arguments.servers), arguments);
    }

    catchInterrupts();
    Run run(plan ? plan->scenario : scenario);
    std::optional<Error> failure = playToTheEnd(run, servers, plan);
    const bool hasResults = !failure;
    if (!arguments.saveTo.empty() && run.end() > Time::zero()) {
        try {
            saveRecording(run.recording(), pathOf(arguments.saveTo));
            tell(Message::tr("Saved %1").arg(arguments.saveTo));
        } catch (const Error& error) {
            if (failure) {
                tell(error.message());
            } else {
                failure = error;
            }
        }
    }
    if (hasResults) {
        printRun(run, arguments.json);
    }
    if (failure) {
        throw Error(*failure);
    }
    return run.recording().info.interrupted ? ExitStatus::Interrupted : statusOf(run);
}

} // namespace cachestorm
