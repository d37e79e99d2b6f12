#include "app/preparation.h"

#include "app/terminal.h"
#include "core/analysis/run.h"
#include "core/scenario/assignment.h"
#include "core/text/paths.h"
#include "core/text/words.h"
#include "ui/library/builtin_scenarios.h"

#include <QSaveFile>

namespace cachestorm {

bool isRecording(const std::string& typed) {
    return folded(typed).ends_with(".storm");
}

void checkWritable(const std::string& file) {
    QSaveFile probe(QString::fromStdString(file));
    if (!probe.open(QIODevice::WriteOnly)) {
        throw badInput(
            Message::tr("Cannot write %1: %2.").arg(file).arg(probe.errorString().toStdString()));
    }
}

Duration budgetOf(const Arguments& arguments, Duration byDefault) {
    return within(Message::verbatim("--budget"), [&] {
        const Duration budget = arguments.budget ? parseDuration(*arguments.budget) : byDefault;
        if (budget <= Duration::zero()) {
            throw badInput(Message::tr("It must be above zero."));
        }
        return budget;
    });
}

Scenario scenarioToRun(const Arguments& arguments) {
    Scenario scenario = isRecording(arguments.source)
                            ? Run(openRecording(pathOf(arguments.source))).scenarioAsPlayed()
                            : findScenario(arguments.source);
    for (const std::string& assignment : arguments.assignments) {
        within(Message::verbatim("--set"), [&] { applyAssignment(scenario, assignment); });
    }
    return scenario;
}

void confirmLoad(const ServerProvider& servers, const std::vector<Variant>& variants,
                 const Arguments& arguments) {
    for (const Variant& variant : variants) {
        servers.checkAllowed(variant);
    }
    confirmLoad(servers.loadToConfirm(variants), arguments);
}

void confirmLoad(const std::optional<Message>& load, const Arguments& arguments) {
    if (!load) {
        return;
    }
    tell(*load);
    if (!arguments.agreed && !(canAsk() && ask(Message::tr("Send this load?")))) {
        throw badInput(Message::tr("Nothing was sent. Add --yes to agree to this load."));
    }
}

void checkRecordingTarget(const std::string& file) {
    if (file.empty()) {
        return;
    }
    if (!isRecording(file)) {
        throw badInput(Message::tr("The name after --save must end in .storm."));
    }
    checkWritable(file);
}

} // namespace cachestorm
