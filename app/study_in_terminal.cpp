#include "app/study_in_terminal.h"

#include "app/preparation.h"
#include "app/qt_application.h"
#include "app/terminal.h"
#include "app/text_table.h"
#include "core/tuning/conclusions.h"
#include "core/tuning/spring_settings.h"
#include "core/tuning/study_results.h"
#include "core/tuning/study_runner.h"
#include "ui/tune/export_study.h"

namespace cachestorm {
namespace {

Study runWithProgress(StudyPlan plan, const Arguments& arguments) {
    ServerProvider servers(arguments.servers);
    chooseClock(plan, servers);
    for (const GridPoint& point : plan.outline()) {
        for (const Variant& variant : plan.scenarioAt(point).resolve()) {
            servers.checkAllowed(variant);
        }
    }
    confirmLoad(servers, plan.heaviestLoad(), arguments);
    catchInterrupts();
    const TrialRunner runner = stormsOn(servers, plan.clock);
    tell(estimateOf(plan, runner));
    ProgressLine line;
    return runStudy(plan, runner, [&](const Study& study, const StudyProgress& progress) {
        line.show(describe(study, progress));
        return !wasInterrupted();
    });
}

std::string studyInWords(const Study& study) {
    std::string text = study.plan.scenario.shared.name + "\n\n";
    if (!study.cells.empty()) {
        const StudyTable table = tableOf(study);
        text += alignColumns(table.rows, table.textColumns) + '\n';
    }
    const StudyConclusions conclusions = conclusionsOf(study);
    text += conclusions.effort.text() + "\n\n" + conclusions.headline.text() + '\n';
    for (const Message& detail : conclusions.details) {
        text += "  " + QString::fromStdString(detail.text()).replace("\n", "\n    ").toStdString() +
                '\n';
    }
    if (study.recommended) {
        text += '\n' + springSettingsOf(study.plan, *study.recommended);
    }
    return printable(text);
}

void exportAll(const Study& study, const std::vector<std::string>& files, QtApplication& qt) {
    for (const std::string& file : files) {
        const QString path = QString::fromStdString(file);
        const StudyFormat format = studyFormatOf(path, study.plan.kind);
        if (needsRecommendation(format) && !study.recommended) {
            tell(Message::tr("%1 was not written, as nothing is recommended.").arg(file));
            continue;
        }
        if (needsDrawing(format)) {
            qt.drawOffscreen();
        }
        exportStudy(study, path);
        tell(Message::tr("Saved %1").arg(file));
    }
}

ExitStatus statusOfStudy(const Study& study) {
    if (study.interrupted) {
        return ExitStatus::Interrupted;
    }
    if (study.verdict() == StudyVerdict::Inconclusive) {
        return ExitStatus::Inconclusive;
    }
    return study.verdict() == StudyVerdict::Passed ? ExitStatus::Done : ExitStatus::Missed;
}

} // namespace

ExitStatus studyInTerminal(StudyPlan plan, const Arguments& arguments, QtApplication& qt) {
    plan.scenario = scenarioToRun(arguments);
    plan.jobs = arguments.jobs > 0 ? arguments.jobs : defaultJobsOn(arguments.servers);
    for (const std::string& file : arguments.outputs) {
        studyFormatOf(QString::fromStdString(file), plan.kind);
        checkWritable(file);
    }
    const Study study = runWithProgress(plan, arguments);
    if (defaultJobsOn(arguments.servers) == 1 && plan.heaviestLoad().size() > 1) {
        tell(Message::tr("The variants shared a server, so one may have slowed another."));
    }
    // The files are written even if the terminal has gone.
    const std::optional<Error> unprinted = failureOf([&] {
        if (!study.failure || !study.cells.empty()) {
            printResult(arguments.json ? toJson(study) + '\n' : studyInWords(study));
        }
    });
    if (!study.cells.empty()) {
        exportAll(study, arguments.outputs, qt);
    }
    if (const std::optional<Error>& failure = study.failure ? study.failure : unprinted) {
        throw Error(*failure);
    }
    return statusOfStudy(study);
}

} // namespace cachestorm
