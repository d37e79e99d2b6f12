#include "app/preparation.h"
#include "app/qt_application.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/text/paths.h"
#include "ui/export/export_run.h"

namespace cachestorm {

ExitStatus reportCommand(const Arguments& arguments, QtApplication& qt) {
    const Run run(openRecording(pathOf(arguments.source)));
    if (!arguments.outputs.empty()) {
        qt.drawOffscreen();
    }
    for (const std::string& file : arguments.outputs) {
        exportRun(run, QString::fromStdString(file));
        tell(Message::tr("Saved %1").arg(file));
    }
    if (arguments.json || arguments.outputs.empty()) {
        printRun(run, arguments.json);
    }
    return statusOf(run);
}

} // namespace cachestorm
