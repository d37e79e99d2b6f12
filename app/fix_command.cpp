#include "app/commands.h"
#include "app/preparation.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "app/text_table.h"
#include "core/analysis/findings/advice.h"
#include "core/fixing/repair.h"
#include "core/runtime/on_exit.h"
#include "core/scenario/comments.h"
#include "core/text/words.h"
#include "ui/text/files.h"

#include <QFileInfo>

#include <atomic>
#include <future>

namespace cachestorm {
namespace {

/// Variants are repaired side by side, as they would be run.
std::vector<Repair> repairWithProgress(const std::vector<Variant>& variants,
                                       ServerProvider& servers, ClockKind clock) {
    std::stop_source stop;
    std::atomic<std::int64_t> runs = 0;
    const VariantRunner counted =
        [&runs, run = runnerOn(servers, clock, stop.get_token())](const Variant& variant) {
            std::optional<Observed> observed = run(variant);
            ++runs;
            return observed;
        };
    std::vector<std::future<std::optional<Repair>>> jobs;
    jobs.reserve(variants.size());
    for (const Variant& variant : variants) {
        jobs.push_back(std::async(std::launch::async, [&] { return repair(variant, counted); }));
    }
    const OnExit stopTheRest([&stop] { stop.request_stop(); });
    ProgressLine progress;
    std::vector<Repair> repairs;
    for (auto& job : jobs) {
        while (job.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (wasInterrupted()) {
                stop.request_stop();
            }
            progress.show(Message::tr("Trying fixes · runs so far: %1").arg(formatCount(runs)));
        }
        if (std::optional<Repair> done = job.get()) {
            repairs.push_back(std::move(*done));
        }
    }
    return repairs;
}

std::string beforeAndAfter(const Repair& repair) {
    std::vector<TextRow> rows{{"", Message::tr("Before").text(), Message::tr("After").text()}};
    const Metrics& before = repair.before.metrics;
    const Metrics& after = repair.after.metrics;
    for (const Metric metric : metricsOfProof()) {
        if (before[metric] != 0 || after[metric] != 0) {
            rows.push_back(
                {"  " + infoOf(metric).label.text(), before.text(metric), after.text(metric)});
        }
    }
    return alignColumns(rows);
}

std::string repairInWords(const Repair& repair) {
    std::string text = '\n' + repair.name + '\n';
    const auto add = [&](std::string_view indent, const Message& line) {
        text += std::string(indent) + line.text() + '\n';
    };
    for (const auto& [finding, proof] : repair.attempts) {
        add("  ", Message::tr("%1. %2").arg(finding.title).arg(finding.explanation));
        add("    ", (proof.works() ? Message::tr("Kept: %1.") : Message::tr("Rejected: %1."))
                        .arg(describe(proof.fix)));
        add("    ", proof.summary());
    }
    if (!repair.changes.empty()) {
        text += '\n' + beforeAndAfter(repair) + '\n';
        add("  ", Message::tr("To use what was kept:"));
        for (const auto& [name, value] : repair.changes) {
            text += "    --set " + name + '=' + formatValue(value) + '\n';
        }
    }
    if (repair.remaining().empty()) {
        add("  ", repair.changes.empty() ? Message::tr("There is nothing to fix.")
                                         : Message::tr("No finding is left."));
        return text;
    }
    add("\n  ", repair.stopped ? Message::tr("Left when it was stopped:")
                               : Message::tr("Left, as no setting mends it:"));
    std::vector<Finding> left = repair.after.findings;
    for (Finding& finding : left) {
        // Its fixes have been tried above.
        finding.advice =
            finding.fixes.empty() || repair.stopped ? finding.advice : remedyFor(finding);
    }
    return text + findingsInWords(left);
}

void writeFixed(const Scenario& fixed, const Arguments& arguments) {
    const QString source = QString::fromStdString(arguments.source);
    const bool hasText = QFileInfo(source).isFile() && !isRecording(arguments.source);
    const std::string text =
        hasText ? rewrittenToml(fixed, readWholeFile(source).toStdString()) : toToml(fixed);
    for (const std::string& file : arguments.outputs) {
        writeWholeFile(QString::fromStdString(file), QByteArray::fromStdString(text));
        tell(Message::tr("Saved %1").arg(file));
    }
}

} // namespace

ExitStatus fixCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    const std::vector<Variant> variants =
        within(Message::verbatim(arguments.source), [&] { return scenario.resolve(); });
    for (const std::string& file : arguments.outputs) {
        if (!folded(file).ends_with(".toml")) {
            throw badInput(Message::tr("The name after -o must end in .toml."));
        }
        checkWritable(file);
    }
    ServerProvider servers(arguments.servers);
    confirmLoad(servers, variants, arguments);
    const ChosenClock clock = servers.chooseClock(variants, ClockKind::Virtual);
    if (clock.fallback) {
        tell(Message::tr("Each fix is tried in real time, which is slower. %1")
                 .arg(*clock.fallback));
    }

    catchInterrupts();
    const std::vector<Repair> repairs = repairWithProgress(variants, servers, clock.kind);
    std::string words = scenario.shared.name + '\n';
    for (const Repair& each : repairs) {
        words += repairInWords(each);
    }
    printResult(arguments.json ? toJson(repairs, clock.kind) + '\n' : printable(words));
    if (wasInterrupted()) {
        tell(Message::tr("It was stopped before every fix was tried, so no file is written."));
        return ExitStatus::Interrupted;
    }
    writeFixed(withRepairs(scenario, repairs), arguments);
    if (std::ranges::all_of(repairs, [](const Repair& each) { return each.remaining().empty(); })) {
        return ExitStatus::Done;
    }
    return std::ranges::any_of(repairs, [](const Repair& each) { return each.after.disturbed(); })
               ? ExitStatus::Inconclusive
               : ExitStatus::Missed;
}

} // namespace cachestorm
