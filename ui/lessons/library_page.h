#pragma once

#include "ui/lessons/course.h"
#include "ui/lessons/shelf.h"
#include "ui/widgets/rebuilt_page.h"

namespace cachestorm {

/// Every lesson by chapter, with the learner's progress, and the recent files.
class LibraryPage : public RebuiltPage {
    Q_OBJECT

public:
    explicit LibraryPage(Course& course);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addHeading(TextColumn& column);
    void addShelf(TextColumn& column, const Shelf& shelf);
    QWidget* lessonRow(const std::shared_ptr<const Lesson>& lesson, std::size_t number);
    void addRecentFiles(TextColumn& column);

    Course& m_course;
};

} // namespace cachestorm
