#include "ui/lessons/verdict.h"

#include <cmath>

namespace cachestorm {

Verdict Verdict::of(const Lesson& lesson, const Run& run) {
    Verdict verdict{.figures = figuresOf(run), .disturbed = run.disturbed()};
    for (std::size_t choice = 0; choice < lesson.choices.size(); ++choice) {
        if (allHold(lesson.choices[choice].when, verdict.figures)) {
            verdict.choices.push_back(choice);
        }
    }
    verdict.asDescribed = allHold(lesson.verdictNeeds, verdict.figures) &&
                          (lesson.number || verdict.choices.size() == 1);
    return verdict;
}

bool Verdict::confirms(const Lesson& lesson, double guess) const {
    if (!lesson.number) {
        return choices == std::vector{static_cast<std::size_t>(guess)};
    }
    const double measured = lesson.number->in(figures);
    return std::abs(guess - measured) <= lesson.tolerance * measured;
}

QString Verdict::answer(const Lesson& lesson) const {
    return lesson.number ? lesson.number->format(lesson.number->in(figures))
                         : lesson.choices[choices.front()].text.text();
}

Message Verdict::doubt() const {
    if (disturbed) {
        return Message::tr("This machine was too busy during the run for its timings to be "
                           "trusted, so it is not graded.");
    }
    return asDescribed ? Message()
                       : Message::tr("This run did not go as the lesson describes, so it is not "
                                     "graded. These are its figures.");
}

std::vector<FigureRow> figureRows(const Lesson& lesson, const Figures& figures) {
    std::vector<FigureRow> rows;
    for (Measure measure : lesson.figures) {
        FigureRow row{toQString(measure.label())};
        for (measure.variant = 0; figures.contains(measure.name()); ++measure.variant) {
            row.values.append(measure.format(measure.in(figures)));
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace cachestorm
