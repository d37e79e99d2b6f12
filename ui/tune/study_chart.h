#pragma once

#include "core/tuning/study.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QRectF>

class QPainter;

namespace cachestorm {

struct ChartChoice {
    Metric metric = Metric::DbQueries;
    std::size_t across = 0; ///< The axes that are drawn; `up` only if there are two or more.
    std::size_t up = 1;
};

/// A curve if one setting varies, otherwise a heat map, with the passing region outlined.
/// The study must outlive it.
class StudyChart {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::StudyChart)

public:
    StudyChart(const Study& study, ChartChoice choice, Theme theme, const QRectF& frame);

    void paint(QPainter& painter) const;
    /// The cell that is shown there, if any.
    [[nodiscard]] const StudyCell* cellAt(QPointF position) const;
    [[nodiscard]] QPointF markOf(const GridPoint& point) const;
    /// How to read it.
    [[nodiscard]] QString caption() const;

private:
    struct Shown {
        const StudyCell* cell = nullptr;
        CellVerdict verdict{};
        double value = 0;
    };

    void chooseCells();
    void fillSquares();
    [[nodiscard]] bool isCurve() const { return m_study.plan.axes.size() == 1; }
    [[nodiscard]] int rowOf(const GridPoint& point) const;
    [[nodiscard]] const Shown* shownIn(int column, int row) const;
    [[nodiscard]] QRectF square(int column, int row) const;
    [[nodiscard]] QColor shadeOf(double value) const;
    [[nodiscard]] double heightOf(double value) const;

    void paintSquares(QPainter& painter) const;
    void paintOutline(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintMark(QPainter& painter, QPointF centre, CellVerdict verdict) const;
    void paintValueGrid(QPainter& painter) const;
    void paintCurves(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintColourScale(QPainter& painter) const;
    [[nodiscard]] QPen penOfCondition(std::size_t index) const;

    const Study& m_study;
    ChartChoice m_choice;
    Theme m_theme;
    QRectF m_frame;
    QRectF m_plot;
    int m_columns;
    int m_rows;
    double m_top = 0;
    std::vector<Shown> m_shown;
    std::vector<int> m_squares; ///< Row by row, an index into m_shown or -1.
};

} // namespace cachestorm
