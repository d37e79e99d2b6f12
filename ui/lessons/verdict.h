#pragma once

#include "ui/lessons/lesson.h"

namespace cachestorm {

/// What a finished run of a lesson showed.
struct Verdict {
    Figures figures;
    std::vector<std::size_t> choices; ///< Those whose conditions hold.
    /// The run met the lesson's expectations and settles its question, so the lesson's words fit.
    bool asDescribed = false;
    bool disturbed = false;

    static Verdict of(const Lesson& lesson, const Run& run);

    /// Only then is a prediction graded.
    [[nodiscard]] bool settled() const { return asDescribed && !disturbed; }
    /// `guess` is a choice's index, or a number in the metric's unit.
    [[nodiscard]] bool confirms(const Lesson& lesson, double guess) const;
    /// The choice that came true, or the measured number. Only if `asDescribed`.
    [[nodiscard]] QString answer(const Lesson& lesson) const;
    /// Why it is not settled; empty if it is.
    [[nodiscard]] Message doubt() const;
};

/// One of a lesson's figures, in each variant.
struct FigureRow {
    QString label;
    QStringList values;
};

std::vector<FigureRow> figureRows(const Lesson& lesson, const Figures& figures);

} // namespace cachestorm
