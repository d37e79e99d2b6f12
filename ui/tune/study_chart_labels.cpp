#include "ui/tune/study_chart.h"

#include "core/tuning/conclusions.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// The text touches `anchor` with the side that `alignment` names.
void drawChartText(QPainter& painter, QPointF anchor, Qt::Alignment alignment,
                   const QString& text) {
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip,
                     text);
}

/// Indices from first to last, as many as there is room for.
std::vector<int> labelledIndices(int count, double length, double room) {
    const int gaps = std::clamp(static_cast<int>(length / room) - 1, 1, std::max(count - 1, 1));
    std::vector<int> indices;
    for (int gap = 0; gap <= gaps; ++gap) {
        indices.push_back(((gap * (count - 1)) + (gaps / 2)) / gaps);
    }
    return indices;
}

} // namespace

void StudyChart::paintValueGrid(QPainter& painter) const {
    const auto drawLevel = [&](double value) {
        painter.drawLine(QPointF(m_plot.left(), heightOf(value)),
                         QPointF(m_plot.right(), heightOf(value)));
    };
    for (int step = 0; step <= 4; ++step) {
        const double value = m_top * step / 4;
        painter.setPen(m_theme.grid);
        drawLevel(value);
        painter.setPen(m_theme.muted);
        drawChartText(painter, {m_plot.left() - m_theme.px(8), heightOf(value)},
                      Qt::AlignRight | Qt::AlignVCenter, Caption::metric(m_choice.metric, value));
    }
    painter.setPen(QPen(m_theme.warningText, m_theme.scale, Qt::DashLine));
    for (const Expectation& limit : m_study.limits()) {
        const double bound = std::isfinite(limit.high) ? limit.high : limit.low;
        if (limit.isAbout(m_choice.metric) && bound > 0 && bound <= m_top) {
            drawLevel(bound);
            drawChartText(painter, {m_plot.left() + m_theme.px(4), heightOf(bound) - m_theme.px(2)},
                          Qt::AlignLeft | Qt::AlignBottom,
                          tr("limit: %1").arg(Caption::metric(limit.metric, bound)));
        }
    }
}

void StudyChart::paintColourScale(QPainter& painter) const {
    const QRectF bar(m_plot.right() + m_theme.px(16), m_plot.top(), m_theme.px(12),
                     m_plot.height());
    QLinearGradient shades(bar.bottomLeft(), bar.topLeft());
    shades.setStops({{0, shadeOf(0)}, {1, shadeOf(m_top)}});
    painter.fillRect(bar, shades);
    painter.setPen(m_theme.muted);
    for (int step = 0; step <= 4; ++step) {
        const double value = m_top * step / 4;
        drawChartText(painter, {bar.right() + m_theme.px(6), heightOf(value)},
                      Qt::AlignLeft | Qt::AlignVCenter, Caption::metric(m_choice.metric, value));
    }
}

void StudyChart::paintAxes(QPainter& painter) const {
    const SweepAxis& across = m_study.plan.axes[m_choice.across];
    painter.setPen(m_theme.muted);
    for (const int column : labelledIndices(m_columns, m_plot.width(), m_theme.px(84))) {
        drawChartText(painter, {square(column, 0).center().x(), m_frame.bottom() - m_theme.px(46)},
                      Qt::AlignHCenter | Qt::AlignTop, toQString(across.display(column)));
    }
    QString upTitle = toQString(infoOf(m_choice.metric).label);
    if (!isCurve()) {
        const SweepAxis& up = m_study.plan.axes[m_choice.up];
        upTitle = toQString(up.setting->label);
        for (const int row : labelledIndices(m_rows, m_plot.height(), m_theme.px(44))) {
            drawChartText(painter, {m_plot.left() - m_theme.px(8), square(0, row).center().y()},
                          Qt::AlignRight | Qt::AlignVCenter, toQString(up.display(row)));
        }
    }
    painter.save();
    painter.setPen(m_theme.text);
    drawChartText(painter, {m_plot.center().x(), m_frame.bottom() - m_theme.px(8)},
                  Qt::AlignHCenter | Qt::AlignBottom, toQString(across.setting->label));
    painter.rotate(-90);
    drawChartText(painter, {-m_plot.center().y(), m_frame.left() + m_theme.px(8)},
                  Qt::AlignHCenter | Qt::AlignTop, upTitle);
    if (!isCurve()) {
        drawChartText(painter, {-m_plot.center().y(), m_frame.right() - m_theme.px(8)},
                      Qt::AlignHCenter | Qt::AlignBottom, toQString(infoOf(m_choice.metric).label));
    }
    painter.restore();
}

void StudyChart::paintLegend(QPainter& painter) const {
    QPointF next(m_plot.left(), m_frame.top() + m_theme.px(20));
    const auto addEntry = [&](int sampleWidth, const QString& text) {
        next.rx() += m_theme.px(sampleWidth);
        painter.setPen(m_theme.muted);
        drawChartText(painter, next, Qt::AlignLeft | Qt::AlignVCenter, text);
        next.rx() += painter.fontMetrics().horizontalAdvance(text) + m_theme.px(16);
    };
    for (const CellVerdict verdict : {CellVerdict::Passed, CellVerdict::Missed,
                                      CellVerdict::NotTested, CellVerdict::Disturbed}) {
        if (std::ranges::count(m_shown, verdict, &Shown::verdict) > 0) {
            paintMark(painter, next + QPointF(m_theme.px(5), 0), verdict);
            addEntry(16, toQString(describe(verdict)));
        }
    }
    if (m_study.recommended) {
        painter.setPen(QPen(m_theme.text, m_theme.px(2)));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(next + QPointF(m_theme.px(6), 0), m_theme.px(6), m_theme.px(6));
        addEntry(20, tr("recommended"));
    }
    if (isCurve() && !m_shown.empty()) {
        next = {m_plot.left(), next.y() + m_theme.px(22)};
        const std::vector<ConditionResult>& conditions = m_shown.front().cell->conditions;
        for (std::size_t index = 0; index < conditions.size(); ++index) {
            painter.setPen(penOfCondition(index));
            painter.drawLine(next, next + QPointF(m_theme.px(24), 0));
            addEntry(30, QString::fromStdString(conditions[index].name));
        }
    }
}

} // namespace cachestorm
