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
    case Arguments::Subcommand::Java:
        return javaCommand(arguments);
    case Arguments::Subcommand::Run:
        return runCommand(arguments);
    case Arguments::Subcommand::Watch:
        return watchCommand(arguments);
    case Arguments::Subcommand::Fix:
        return fixCommand(arguments);
    case Arguments::Subcommand::Check:
        return checkCommand(arguments, qt);
    case Arguments::Subcommand::Report:
        return reportCommand(arguments, qt);
    case Arguments::Subcommand::Slides:
        return slidesCommand(arguments, qt);
    case Arguments::Subcommand::Sweep:
        return sweepCommand(arguments, qt);
    case Arguments::Subcommand::Tune:
        return tuneCommand(arguments, qt);
    case Arguments::Subcommand::Explore:
        return exploreCommand(arguments);
    case Arguments::Subcommand::Window:
        break;
    }
    return windowCommand(arguments, qt);
}

ExitStatus runProgram(std::span<char* const> words) {
    // It outlives the failure, whose message it translates.
    QtApplication qt;
    ExitStatus status = ExitStatus::Done;
    const std::optional<Error> failure = failureOf([&] {
        qt.speak(languageAmong(words));
        if (const std::optional<Arguments> arguments = parseArguments(words)) {
            status = dispatch(*arguments, qt);
        }
    });
    if (!failure) {
        return status;
    }
    tell(failure->message());
    return failure->kind() == Error::Kind::BadInput ? ExitStatus::BadInput
                                                    : ExitStatus::ServerTrouble;
}

} // namespace
} // namespace cachestorm

int main(int argc, char** argv) {
    return static_cast<int>(cachestorm::runProgram({argv, static_cast<std::size_t>(argc)}));
}
