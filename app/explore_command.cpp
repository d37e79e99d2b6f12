#include "app/commands.h"
#include "app/preparation.h"
#include "app/terminal.h"
#include "app/text_table.h"
#include "core/explore/search.h"
#include "core/text/paths.h"
#include "core/text/words.h"
#include "ui/text/files.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

/// "variant1-02-overlap.toml". A variant's name may hold anything, so only its number is used.
std::string fileNameOf(std::size_t variant, std::size_t number, const Break& found) {
    return fmt::format("variant{}-{:02}-{}.toml", variant + 1, number + 1,
                       nameOf(found.finding.kind));
}

std::string explorationInWords(const Exploration& exploration, const std::string& folder) {
    std::string text;
    for (std::size_t i = 0; i < exploration.variants.size(); ++i) {
        const ExploredVariant& variant = exploration.variants[i];
        std::vector<TextRow> rows{resultHeadings()};
        for (const ResultRow& row : resultRowsOf(variant, exploration.allowed)) {
            rows.push_back(row.cells);
            if (row.breakIndex) {
                rows.back()[1] += fmt::format(" ({})", *row.breakIndex + 1);
            }
        }
        text += fmt::format("{}\n\n{}\n", variant.name, alignColumns(rows, 2));
        for (std::size_t number = 0; number < variant.breaks.size(); ++number) {
            const Break& found = variant.breaks[number];
            text += fmt::format("{:>3}. {}\n     {}\n", number + 1, found.scenario.shared.name,
                                found.finding.explanation.text());
            if (!folder.empty()) {
                text +=
                    fmt::format("     {}\n", utf8Of(pathOf(folder) / fileNameOf(i, number, found)));
            }
        }
        text += variant.breaks.empty() ? "" : "\n";
    }
    for (const Message& line : conclusionsOf(exploration)) {
        text += line.text() + '\n';
    }
    if (exploration.broke() && folder.empty()) {
        text += Message::tr("Add -o FOLDER to save each of these as a scenario.").text() + '\n';
    }
    return printable(text);
}

/// An earlier search's files would otherwise be overwritten, or pass for this one's.
void prepareFolder(const std::string& folder) {
    std::error_code failure;
    std::filesystem::create_directories(pathOf(folder), failure);
    if (failure) {
        throw badInput(Message::tr("Cannot write %1: %2.").arg(folder).arg(failure.message()));
    }
    for (const auto& entry : std::filesystem::directory_iterator(pathOf(folder), failure)) {
        if (const std::string name = utf8Of(entry.path().filename());
            name.starts_with("variant") && name.ends_with(".toml")) {
            throw badInput(Message::tr("%1 holds the scenarios of an earlier search. Name another "
                                       "folder, or remove them.")
                               .arg(folder));
        }
    }
    checkWritable(utf8Of(pathOf(folder) / "variant.toml"));
}

void saveBreaks(const Exploration& exploration, const std::string& folder) {
    for (std::size_t i = 0; i < exploration.variants.size(); ++i) {
        const std::vector<Break>& breaks = exploration.variants[i].breaks;
        for (std::size_t number = 0; number < breaks.size(); ++number) {
            writeWholeFile(QString::fromStdString(
                               utf8Of(pathOf(folder) / fileNameOf(i, number, breaks[number]))),
                           QByteArray::fromStdString(toToml(breaks[number].scenario)));
        }
    }
}

} // namespace

ExitStatus exploreCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    ExploreOptions options;
    if (arguments.faults) {
        options.faults =
            within(Message::verbatim("--faults"), [&] { return parseFaults(*arguments.faults); });
    }
    options.budget = budgetOf(arguments, options.budget);
    if (!arguments.folder.empty()) {
        prepareFolder(arguments.folder);
    }

    ServerProvider servers(arguments.servers);
    catchInterrupts();
    const Exploration exploration = [&] {
        ProgressLine line;
        return explore(scenario, servers, options, [&](const Exploration& soFar) {
            line.show(progressOf(soFar));
            return !wasInterrupted();
        });
    }();
    if (!arguments.folder.empty()) {
        saveBreaks(exploration, arguments.folder);
    }
    printResult(arguments.json ? toJson(exploration) + '\n'
                               : explorationInWords(exploration, arguments.folder));

    if (exploration.interrupted) {
        return ExitStatus::Interrupted;
    }
    if (exploration.broke()) {
        return ExitStatus::Missed;
    }
    return exploration.finished() ? ExitStatus::Done : ExitStatus::Inconclusive;
}

} // namespace cachestorm
