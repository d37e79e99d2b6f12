#include "app/commands.h"
#include "app/preparation.h"
#include "app/qt_application.h"
#include "app/terminal.h"
#include "core/service/service_check.h"
#include "core/text/paths.h"
#include "ui/export/check_report.h"

#include <fmt/format.h>

#include <filesystem>
#include <thread>

namespace cachestorm {

namespace {

ServiceCheck::Status checkToTheEnd(const Service& service, ServerProvider& servers) {
    ProgressLine progress;
    ServiceCheck check(service, servers);
    ServiceCheck::Status status = check.poll();
    for (; !status.ended; status = check.poll()) {
        if (wasInterrupted()) {
            check.stop();
        }
        progress.show(status.progress);
        std::this_thread::sleep_for(2 * windowLength);
    }
    return status;
}

std::string summaryOfCheck(const CheckReport& report) {
    std::string text = Message::tr("Check of %1").arg(report.service).text() + '\n';
    for (const Message& notice : report.notices) {
        text += notice.text() + '\n';
    }
    for (const ProbeResult& result : report.probes) {
        text += fmt::format("\n{:<12}{}\n", nameOf(result.probe), describe(result.verdict).text());
        std::vector<Message> lines{describe(result.probe), result.summary};
        for (const Finding& finding : result.findings) {
            lines.push_back(Message::tr("%1: %2").arg(finding.title).arg(finding.explanation));
            lines.push_back(finding.advice);
        }
        for (const Message& line : lines) {
            text += line.empty() ? "" : fmt::format("{:12}{}\n", "", line.text());
        }
    }
    return printable(text + '\n' + report.tally().text() + '\n');
}

std::string evidenceFile(const Arguments& arguments, Probe probe) {
    return utf8Of(pathOf(arguments.saveTo) / (nameOf(probe) + ".storm"));
}

void saveCheck(const CheckReport& report, const Arguments& arguments, QtApplication& qt) {
    for (const ProbeResult& result : report.probes) {
        if (result.evidence && !arguments.saveTo.empty()) {
            const std::string file = evidenceFile(arguments, result.probe);
            saveRecording(result.evidence->recording(), pathOf(file));
            tell(Message::tr("Saved %1").arg(file));
        }
    }
    if (!arguments.outputs.empty()) {
        qt.drawOffscreen();
    }
    for (const std::string& file : arguments.outputs) {
        exportCheck(report, QString::fromStdString(file));
        tell(Message::tr("Saved %1").arg(file));
    }
}

} // namespace

ExitStatus checkCommand(const Arguments& arguments, QtApplication& qt) {
    const Service service = loadService(pathOf(arguments.source));
    for (const std::string& file : arguments.outputs) {
        checkReportName(QString::fromStdString(file));
        checkWritable(file);
    }
    if (!arguments.saveTo.empty()) {
        std::error_code showsBelow;
        std::filesystem::create_directories(pathOf(arguments.saveTo), showsBelow);
        checkWritable(evidenceFile(arguments, Probe::Burst));
    }
    ServerProvider servers(arguments.servers);
    confirmLoad(loadToConfirm(planCheck(service), arguments.servers), arguments);

    catchInterrupts();
    const ServiceCheck::Status status = checkToTheEnd(service, servers);
    const CheckReport& report = status.report;
    if (!status.failure || !report.probes.empty()) {
        printResult(arguments.json ? toJson(report) + '\n' : summaryOfCheck(report));
    }
    if (status.failure) {
        throw Error(*status.failure);
    }
    if (report.interrupted) {
        return ExitStatus::Interrupted;
    }
    saveCheck(report, arguments, qt);
    return report.passed() ? ExitStatus::Done : ExitStatus::Missed;
}

} // namespace cachestorm
