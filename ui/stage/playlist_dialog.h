#pragma once

#include "ui/lessons/course.h"

#include <QDialog>

class QListWidget;

namespace cachestorm {

/// Chooses the lessons of a lecture, and their order.
class PlaylistDialog : public QDialog {
    Q_OBJECT

public:
    PlaylistDialog(Course& course, QWidget* parent);

    void accept() override;

private:
    void addLesson(const Lesson& lesson, bool chosen);
    void moveCurrent(int by);

    Course& m_course;
    QListWidget* m_list;
};

} // namespace cachestorm
