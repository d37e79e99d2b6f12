#include "app/study_in_terminal.h"
#include "core/text/words.h"

#include <algorithm>

namespace cachestorm {

ExitStatus tuneCommand(const Arguments& arguments, QtApplication& qt) {
    StudyPlan plan{.kind = StudyPlan::Kind::Tune};
    plan.budget =
        within(Message::verbatim("--budget"), [&] { return parseDuration(arguments.budget); });
    for (const std::string& varied : arguments.varied) {
        plan.axes.push_back(parseRangeAxis(varied));
    }
    const Study study = studyInTerminal(std::move(plan), arguments, qt);
    if (study.interrupted) {
        return ExitStatus::Interrupted;
    }
    if (study.recommended) {
        return ExitStatus::Done;
    }
    const bool lagged =
        study.runsRepeated > 0 && std::ranges::all_of(study.cells, &StudyCell::disturbed);
    return lagged ? ExitStatus::Inconclusive : ExitStatus::Missed;
}

} // namespace cachestorm
