#pragma once

#include "core/text/enums.h"
#include "ui/lessons/measure.h"

#include <QJsonObject>

namespace cachestorm {

/// How a prediction or an interview question last went.
NAMED_ENUM(Standing, New, Seen, Missed, Known);

/// What the learner has done, saved at each change. A file that cannot be understood is left
/// alone, and progress then lasts only until the program ends.
class LearnerProgress {
public:
    static constexpr int format = 1;

    /// Where progress and attached recordings are kept.
    static QString usualFolder();
    explicit LearnerProgress(QString file = usualFolder() + "/progress.json");

    /// Why progress is not being saved; empty if it is.
    [[nodiscard]] const Message& problem() const { return m_problem; }

    [[nodiscard]] Standing ofLesson(const QString& id) const;
    /// From the learner's last graded run.
    [[nodiscard]] Figures figuresOfLesson(const QString& id) const;
    [[nodiscard]] Standing ofQuestion(const QString& id) const;

    /// A run with no prediction is Seen, which leaves an earlier grade as it is.
    void noteLesson(const QString& id, Standing standing, const Figures& figures);
    void noteQuestion(const QString& id, Standing standing);

private:
    bool read();
    void note(const QString& section, const QString& id, const QJsonObject& entry);

    QString m_file;
    QJsonObject m_saved;
    /// The same shape: what could not be written yet.
    QJsonObject m_unsaved;
    Message m_problem;
};

} // namespace cachestorm
