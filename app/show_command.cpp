#include "app/commands.h"
#include "app/preparation.h"
#include "app/terminal.h"
#include "core/text/words.h"

namespace cachestorm {

ExitStatus showCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    within(Message::verbatim(arguments.source), [&] { return scenario.resolve(); });
    printResult(toToml(scenario));
    return ExitStatus::Done;
}

} // namespace cachestorm
