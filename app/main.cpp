#include "app/commands.h"
#include "app/qt_application.h"
#include "app/terminal.h"

namespace cachestorm {
namespace {

ExitStatus dispatch(const Arguments& arguments, QtApplication& qt) {
    switch (arguments.subcommand) {
    case Arguments::Subcommand::List:
        return listCommand(arguments);
    case Arguments::Subcommand::Show:
        return showCommand(arguments);
    case Arguments::Subcommand::Run:
        return runCommand(arguments);
    case Arguments::Subcommand::Report:
        return reportCommand(arguments, qt);
    case Arguments::Subcommand::Sweep:
        return sweepCommand(arguments, qt);
    case Arguments::Subcommand::Tune:
        return tuneCommand(arguments, qt);
    case Arguments::Subcommand::Window:
        break;
    }
    return windowCommand(arguments, qt);
}

ExitStatus runProgram(std::span<char* const> words) {
    // It outlives the handlers, whose messages it translates.
    QtApplication qt;
    try {
        qt.speak(languageAmong(words));
        const std::optional<Arguments> arguments = parseArguments(words);
        return arguments ? dispatch(*arguments, qt) : ExitStatus::Done;
    } catch (const Error& error) {
        tell(error.message());
        return error.kind() == Error::Kind::BadInput ? ExitStatus::BadInput
                                                     : ExitStatus::ServerTrouble;
    } catch (const std::exception& error) {
        tell(Message::tr("CacheStorm cannot go on: %1").arg(error.what()));
        return ExitStatus::ServerTrouble;
    }
}

} // namespace
} // namespace cachestorm

int main(int argc, char** argv) {
    return static_cast<int>(cachestorm::runProgram({argv, static_cast<std::size_t>(argc)}));
}
