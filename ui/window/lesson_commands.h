#pragma once

#include "ui/lessons/course.h"
#include "ui/window/commands.h"

namespace cachestorm {

/// Presenting and exporting lessons, and their rehearsals.
class LessonCommands : public Commands {
    Q_OBJECT

public:
    LessonCommands(Session& session, StormPage& page, QMenu& menu);

private:
    using Lessons = std::vector<std::shared_ptr<const Lesson>>;

    void addRehearsals(QMenu& menu);
    /// Asks where, runs them and saves their slides.
    void exportLessons(const Lessons& lessons, const QString& name);

    Course& m_course;
};

} // namespace cachestorm
