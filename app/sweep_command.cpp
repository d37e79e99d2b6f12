#include "app/study_in_terminal.h"

namespace cachestorm {

ExitStatus sweepCommand(const Arguments& arguments, QtApplication& qt) {
    StudyPlan plan{.kind = StudyPlan::Kind::Sweep, .repeats = arguments.repeats};
    for (const std::string& varied : arguments.varied) {
        plan.axes.push_back(parseListAxis(varied));
    }
    return studyInTerminal(std::move(plan), arguments, qt);
}

} // namespace cachestorm
