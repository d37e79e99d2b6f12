#pragma once

#include "ui/tune/study_chart.h"

#include <QWidget>

namespace cachestorm {

/// The chart of a study, whose cells can be pointed at and opened by mouse or keyboard.
class StudyView : public QWidget {
    Q_OBJECT

public:
    StudyView();

    void showStudy(std::shared_ptr<const Study> study, ChartChoice choice);
    /// There must be a study.
    [[nodiscard]] StudyChart chart() const;

Q_SIGNALS:
    void opened(const cachestorm::GridPoint& point);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] const StudyCell* cellAt(QPointF position) const;
    [[nodiscard]] QString tipFor(const StudyCell& cell) const;
    void pointAt(const StudyCell* cell);

    std::shared_ptr<const Study> m_study;
    ChartChoice m_choice;
    std::optional<GridPoint> m_current;
};

} // namespace cachestorm
