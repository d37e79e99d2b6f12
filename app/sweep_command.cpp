#include "app/study_in_terminal.h"

#include <algorithm>

namespace cachestorm {

ExitStatus sweepCommand(const Arguments& arguments, QtApplication& qt) {
    StudyPlan plan{.kind = StudyPlan::Kind::Sweep, .repeats = arguments.repeats};
    for (const std::string& varied : arguments.varied) {
        plan.axes.push_back(parseListAxis(varied));
    }
    const Study study = studyInTerminal(std::move(plan), arguments, qt);
    if (study.interrupted) {
        return ExitStatus::Interrupted;
    }
    if (std::ranges::count(study.cells, CellVerdict::Missed, &StudyCell::verdict) > 0) {
        return ExitStatus::Missed;
    }
    const bool unproven =
        std::ranges::any_of(study.cells, &StudyCell::disturbed) && !study.limits().empty();
    return unproven ? ExitStatus::Inconclusive : ExitStatus::Done;
}

} // namespace cachestorm
