#include "ui/tune/study_chart.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// The least that divides into four round steps and reaches the value.
double roundChartTop(double value) {
    if (value <= 0) {
        return 4;
    }
    const double decade = std::pow(10.0, std::floor(std::log10(value / 4)));
    for (const double step : {1.0, 1.2, 1.5, 2.0, 3.0, 5.0}) {
        const bool whole = decade != 1 || step == std::floor(step);
        if (whole && 4 * step * decade >= value) {
            return 4 * step * decade;
        }
    }
    return 40 * decade;
}

} // namespace

StudyChart::StudyChart(const Study& study, ChartChoice choice, Theme theme, const QRectF& frame)
    : m_study(study), m_choice(choice), m_theme(theme), m_frame(frame),
      m_columns(static_cast<int>(study.plan.axes.at(choice.across).size())),
      m_rows(isCurve() ? 1 : static_cast<int>(study.plan.axes.at(choice.up).size())) {
    m_plot = frame.adjusted(m_theme.px(92), m_theme.px(isCurve() ? 64 : 44),
                            -m_theme.px(isCurve() ? 28 : 112), -m_theme.px(isCurve() ? 72 : 52));
    chooseCells();
    fillSquares();
    for (const Shown& shown : m_shown) {
        m_top = std::max(m_top, shown.value);
    }
    const bool counted = infoOf(choice.metric).unit == MetricUnit::Count;
    m_top = roundChartTop(counted ? std::max(m_top, 4.0) : m_top);
}

int StudyChart::rowOf(const GridPoint& point) const {
    return isCurve() ? 0 : static_cast<int>(point[m_choice.up]);
}

/// With more settings than the chart has directions, the best cell stands for those behind it.
void StudyChart::chooseCells() {
    m_squares.assign(static_cast<std::size_t>(m_columns) * m_rows, -1);
    const auto rank = [&](const Shown& shown) {
        return std::tuple(shown.cell->point != m_study.recommended, shown.verdict, shown.value);
    };
    for (const StudyCell& cell : m_study.cells) {
        const Shown shown{&cell, cell.verdict(),
                          cell.disturbed ? 0 : cell.highest(m_choice.metric)};
        int& index = m_squares[(static_cast<std::size_t>(rowOf(cell.point)) * m_columns) +
                               cell.point[m_choice.across]];
        if (index < 0) {
            index = static_cast<int>(m_shown.size());
            m_shown.push_back(shown);
        } else if (rank(shown) < rank(m_shown[index])) {
            m_shown[index] = shown;
        }
    }
}

/// A search runs only some squares. Each of the others looks like the nearest, if that is near.
void StudyChart::fillSquares() {
    if (m_study.plan.kind == StudyPlan::Kind::Sweep) {
        return;
    }
    const double reach = m_study.plan.axes.size() > 2 ? 0.27 : 0.135;
    for (int place = 0; place < std::ssize(m_squares); ++place) {
        const int column = place % m_columns;
        const int row = place / m_columns;
        double nearest = HUGE_VAL;
        for (int index = 0; index < std::ssize(m_shown); ++index) {
            const GridPoint& point = m_shown[index].cell->point;
            const double across =
                (static_cast<double>(point[m_choice.across]) - column) / m_columns;
            const double up = static_cast<double>(rowOf(point) - row) / m_rows;
            const double distance = std::hypot(across, up);
            if (distance < nearest && std::max(std::abs(across), std::abs(up)) < reach) {
                nearest = distance;
                m_squares[place] = index;
            }
        }
    }
}

const StudyChart::Shown* StudyChart::shownIn(int column, int row) const {
    if (column < 0 || column >= m_columns || row < 0 || row >= m_rows) {
        return nullptr;
    }
    const int index = m_squares[(row * m_columns) + column];
    return index < 0 ? nullptr : &m_shown[index];
}

QRectF StudyChart::square(int column, int row) const {
    const auto x = [&](int edge) {
        return std::round(m_plot.left() + (m_plot.width() * edge / m_columns));
    };
    const auto y = [&](int edge) {
        return std::round(m_plot.bottom() - (m_plot.height() * edge / m_rows));
    };
    return {QPointF(x(column), y(row + 1)), QPointF(x(column + 1), y(row))};
}

QPointF StudyChart::markOf(const GridPoint& point) const {
    const QPointF centre = square(static_cast<int>(point[m_choice.across]), rowOf(point)).center();
    return isCurve() ? QPointF(centre.x(), m_plot.bottom() + m_theme.px(14)) : centre;
}

const StudyCell* StudyChart::cellAt(QPointF position) const {
    if (!m_plot.adjusted(0, 0, 0, isCurve() ? m_theme.px(24) : 0).contains(position)) {
        return nullptr;
    }
    const int column =
        static_cast<int>((position.x() - m_plot.left()) / m_plot.width() * m_columns);
    const int row = static_cast<int>((m_plot.bottom() - position.y()) / m_plot.height() * m_rows);
    const Shown* shown = shownIn(column, isCurve() ? 0 : row);
    return shown == nullptr ? nullptr : shown->cell;
}

QColor StudyChart::shadeOf(double value) const {
    return blend(m_theme.plot, m_theme.accent, 0.08 + (0.62 * value / m_top));
}

double StudyChart::heightOf(double value) const {
    return m_plot.bottom() - (m_plot.height() * value / m_top);
}

QString StudyChart::caption() const {
    QStringList sentences{isCurve()
                              ? tr("Each line is a condition, through the medians of its runs.")
                              : tr("The shade is the highest value in any condition.")};
    sentences << (m_study.plan.kind == StudyPlan::Kind::Sweep
                      ? tr("The outline holds the cells that passed.")
                      : tr("Only the marked cells were run; between them, shade and outline follow "
                           "the nearest."));
    if (m_study.plan.axes.size() > 2) {
        sentences << tr("Where cells differ only in other settings, the best is shown.");
    }
    return sentences.join(' ');
}

void StudyChart::paint(QPainter& painter) const {
    painter.save();
    painter.fillRect(m_frame, m_theme.plot);
    painter.setFont(m_theme.smallFont());
    paintSquares(painter);
    if (isCurve()) {
        paintValueGrid(painter);
    } else {
        paintColourScale(painter);
    }
    paintOutline(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (isCurve()) {
        paintCurves(painter);
    }
    paintMarks(painter);
    paintAxes(painter);
    paintLegend(painter);
    painter.restore();
}

void StudyChart::paintSquares(QPainter& painter) const {
    for (int row = 0; row < m_rows; ++row) {
        for (int column = 0, end = 1; column < m_columns; column = end++) {
            const Shown* shown = shownIn(column, row);
            while (end < m_columns && shownIn(end, row) == shown) {
                ++end;
            }
            const QRectF stretch = square(column, row).united(square(end - 1, row));
            if (shown == nullptr || shown->verdict == CellVerdict::Disturbed) {
                continue;
            }
            if (!isCurve()) {
                painter.fillRect(stretch, shadeOf(shown->value));
            } else if (shown->verdict == CellVerdict::Passed) {
                painter.fillRect(stretch, blend(m_theme.plot, m_theme.goodText, 0.12));
            }
        }
    }
}

void StudyChart::paintOutline(QPainter& painter) const {
    const auto passes = [&](int column, int row) {
        const Shown* shown = shownIn(column, row);
        return shown != nullptr && shown->verdict == CellVerdict::Passed;
    };
    QList<QLineF> edges;
    for (int row = 0; row <= m_rows; ++row) {
        for (int column = 0; column <= m_columns; ++column) {
            const QRectF box = square(column, row);
            if (passes(column, row) != passes(column - 1, row)) {
                edges.emplaceBack(box.bottomLeft(), box.topLeft());
            }
            if (passes(column, row) != passes(column, row - 1)) {
                edges.emplaceBack(box.bottomLeft(), box.bottomRight());
            }
        }
    }
    if (!isCurve()) {
        painter.setPen(QPen(m_theme.plot, m_theme.px(5)));
        painter.drawLines(edges);
    }
    painter.setPen(QPen(m_theme.goodText, m_theme.px(2)));
    painter.drawLines(edges);
}

void StudyChart::paintMark(QPainter& painter, QPointF centre, CellVerdict verdict) const {
    const double size = 3 * m_theme.scale;
    painter.setPen(QPen(m_theme.text, 1.2 * m_theme.scale));
    painter.setBrush(Qt::NoBrush);
    if (verdict == CellVerdict::Passed) {
        painter.setPen(QPen(m_theme.plot, m_theme.scale));
        painter.setBrush(m_theme.goodText);
        painter.drawEllipse(centre, size * 1.4, size * 1.4);
    } else if (verdict == CellVerdict::Missed) {
        painter.drawLine(centre + QPointF(-size, -size), centre + QPointF(size, size));
        painter.drawLine(centre + QPointF(-size, size), centre + QPointF(size, -size));
    } else if (verdict == CellVerdict::NotTested) {
        const double reach = size * 1.5;
        painter.drawPolygon(
            QPolygonF({{0, -reach}, {reach, 0}, {0, reach}, {-reach, 0}}).translated(centre));
    } else {
        painter.drawRect(QRectF(centre - QPointF(size, size), QSizeF(2 * size, 2 * size)));
    }
}

void StudyChart::paintMarks(QPainter& painter) const {
    for (const Shown& shown : m_shown) {
        paintMark(painter, markOf(shown.cell->point), shown.verdict);
    }
    if (m_study.recommended) {
        painter.setPen(QPen(m_theme.text, m_theme.px(2)));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(markOf(*m_study.recommended), m_theme.px(8), m_theme.px(8));
    }
}

/// Conditions differ by dash and weight, as each hue of the theme has its own meaning.
QPen StudyChart::penOfCondition(std::size_t index) const {
    static constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const std::array colours{m_theme.accent, m_theme.text, m_theme.muted};
    return {colours.at(index % colours.size()), 1.8 * m_theme.scale,
            dashes.at(index % dashes.size())};
}

void StudyChart::paintCurves(QPainter& painter) const {
    const std::size_t conditions = m_shown.empty() ? 0 : m_shown.front().cell->conditions.size();
    for (std::size_t index = 0; index < conditions; ++index) {
        const QPen pen = penOfCondition(index);
        painter.setPen(QPen(pen.color(), m_theme.scale));
        painter.setBrush(pen.color());
        QPolygonF medians;
        for (const Shown& shown : m_shown) {
            if (shown.verdict != CellVerdict::Disturbed && index < shown.cell->conditions.size()) {
                const MetricSpread spread = shown.cell->conditions[index].spreadOf(m_choice.metric);
                const double x = markOf(shown.cell->point).x();
                medians << QPointF(x, heightOf(spread.median));
                painter.drawLine(QPointF(x, heightOf(spread.min)),
                                 QPointF(x, heightOf(spread.max)));
                painter.drawEllipse(medians.back(), 2 * m_theme.scale, 2 * m_theme.scale);
            }
        }
        painter.setPen(pen);
        painter.drawPolyline(medians);
    }
}

} // namespace cachestorm
