#include "app/preparation.h"
#include "app/study_in_terminal.h"
#include "core/text/words.h"

namespace cachestorm {

ExitStatus tuneCommand(const Arguments& arguments, QtApplication& qt) {
    StudyPlan plan{.kind = StudyPlan::Kind::Tune};
    plan.budget = budgetOf(arguments, std::chrono::seconds(60));
    if (!arguments.minimize.empty()) {
        plan.minimize = within(Message::verbatim("--minimize"),
                               [&] { return metricNamed(arguments.minimize); });
    }
    for (const std::string& varied : arguments.varied) {
        plan.axes.push_back(parseRangeAxis(varied));
    }
    return studyInTerminal(std::move(plan), arguments, qt);
}

} // namespace cachestorm
