#include "app/preparation.h"
#include "app/run_summary.h"
#include "app/terminal.h"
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
std::optional<Error> playToTheEnd(Run& run, ServerProvider& servers) {
    ProgressLine progress;
    Storm storm(run, servers);
    return failureOf([&] {
        storm.wait([&](Storm::Phase phase) {
            if (wasInterrupted()) {
                storm.stop();
            }
            progress.show(phase == Storm::Phase::Preparing ? storm.progress() : progressOfRun(run));
        });
    });
}

} // namespace

ExitStatus runCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    const std::vector<Variant> variants =
        within(Message::verbatim(arguments.source), [&] { return scenario.resolve(); });
    checkRecordingTarget(arguments.saveTo);
    ServerProvider servers(arguments.servers);
    confirmLoad(servers, variants, arguments);

    catchInterrupts();
    Run run(scenario);
    std::optional<Error> failure = playToTheEnd(run, servers);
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
