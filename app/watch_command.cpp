#include "app/arguments.h"
#include "app/commands.h"
#include "app/preparation.h"
#include "app/run_summary.h"
#include "app/standard_input.h"
#include "app/terminal.h"
#include "core/analysis/run.h"
#include "core/text/paths.h"
#include "core/text/words.h"
#include "core/wire/log_reader.h"

#include <set>

namespace cachestorm {
namespace {

constexpr Duration quietInput = std::chrono::milliseconds(500);
constexpr auto findingsPeriod = std::chrono::seconds(1);

Message progressOfLog(const LogReader& reader) {
    return Message::tr("Lines read: %1")
        .arg(formatCount(static_cast<std::int64_t>(reader.lines())));
}

Recording watchFile(const std::string& file, KeyPatterns patterns) {
    ProgressLine progress;
    return openLog(pathOf(file), std::move(patterns), [&](const LogReader& reader) {
        progress.show(progressOfLog(reader));
        return !wasInterrupted();
    });
}

/// Until the input ends or the user does. Each new finding is told at once.
Recording watchStandardInput(KeyPatterns patterns) {
    LogReader reader("MONITOR", std::move(patterns));
    StandardInput input;
    {
        std::optional<ProgressLine> progress(std::in_place);
        Analysis live(reader.history());
        std::set<std::pair<FindingKind, Cause>> told;
        auto due = std::chrono::steady_clock::now() + findingsPeriod;
        while (!input.ended() && !reader.full() && !wasInterrupted()) {
            const std::string bytes = input.take(quietInput);
            bytes.empty() && !input.ended() ? reader.catchUp() : reader.take(bytes);
            if (const auto now = std::chrono::steady_clock::now(); now >= due) {
                due = now + findingsPeriod;
                live.update();
                for (const Finding& finding : live.findings()) {
                    if (told.emplace(finding.kind, finding.cause).second) {
                        progress.emplace();
                        tell(Message::tr("%1: %2")
                                 .arg(formatDuration(finding.at))
                                 .arg(finding.title));
                    }
                }
                progress->show(progressOfLog(reader));
            }
        }
    }
    return reader.finish();
}

} // namespace

ExitStatus watchCommand(const Arguments& arguments) {
    KeyPatterns patterns{KeyPattern::parse(arguments.keyPattern),
                         KeyPattern::parse(arguments.lockPattern)};
    checkRecordingTarget(arguments.saveTo);
    catchInterrupts();
    const Run run(arguments.source == "-" ? watchStandardInput(std::move(patterns))
                                          : watchFile(arguments.source, std::move(patterns)));
    printRun(run, arguments.json);
    if (!arguments.saveTo.empty()) {
        saveRecording(run.recording(), pathOf(arguments.saveTo));
        tell(Message::tr("Saved %1").arg(arguments.saveTo));
    }
    return run.recording().info.interrupted ? ExitStatus::Interrupted : ExitStatus::Done;
}

} // namespace cachestorm
