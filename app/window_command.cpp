#include "app/commands.h"
#include "app/preparation.h"
#include "app/qt_application.h"
#include "app/terminal.h"
#include "core/text/paths.h"
#include "core/wire/log_reader.h"
#include "ui/window/launch.h"

namespace cachestorm {
namespace {

ExitStatus useTerminalInstead(Arguments arguments, QtApplication& qt) {
    if (isRecording(arguments.source)) {
        tell(Message::tr("There is no display, so here is the report instead of the window."));
        return reportCommand(arguments, qt);
    }
    if (isLog(pathOf(arguments.source))) {
        tell(Message::tr("There is no display, so here is the report instead of the window."));
        return watchCommand(arguments);
    }
    if (arguments.source.empty()) {
        tell(Message::tr("There is no display, so here is a short demo instead of the window. See "
                         "cachestorm --help for what else works in a terminal."));
        arguments.source = "demo";
    } else if (arguments.start) {
        tell(Message::tr("There is no display, so the storm runs in the terminal."));
    } else {
        scenarioToRun(arguments);
        throw badInput(Message::tr("There is no display for the window. Try: cachestorm run %1")
                           .arg(arguments.source));
    }
    return runCommand(arguments);
}

} // namespace

ExitStatus windowCommand(const Arguments& arguments, QtApplication& qt) {
    if (!QtApplication::hasDisplay()) {
        return useTerminalInstead(arguments, qt);
    }
    qt.drawOnDisplay();
    return static_cast<ExitStatus>(
        runWindow({.source = QString::fromStdString(arguments.source),
                   .start = arguments.start,
                   .language = QString::fromStdString(arguments.language),
                   .servers = arguments.servers}));
}

} // namespace cachestorm
