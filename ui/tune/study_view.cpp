#include "ui/tune/study_view.h"

#include "core/tuning/conclusions.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace cachestorm {

StudyView::StudyView() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(360, 240);
    setAccessibleName(tr("Results of the search"));
}

void StudyView::showStudy(std::shared_ptr<const Study> study, ChartChoice choice) {
    m_study = std::move(study);
    m_choice = choice;
    if (!m_study || (m_current && m_study->cellAt(*m_current) == nullptr)) {
        m_current.reset();
    }
    update();
}

StudyChart StudyView::chart() const {
    return {*m_study, m_choice, Theme::current(), rect()};
}

const StudyCell* StudyView::cellAt(QPointF position) const {
    return m_study ? chart().cellAt(position) : nullptr;
}

QString StudyView::tipFor(const StudyCell& cell) const {
    QStringList lines{QString::fromStdString(m_study->plan.settingsAt(cell.point)),
                      tr("%1 (runs: %2, loads: %3)")
                          .arg(toQString(describe(cell.verdict())), QString::number(cell.runs()),
                               Caption::count(cell.loads()))};
    for (const ConditionResult& condition : cell.conditions) {
        lines << toQString(
            Message::tr("%1: %2")
                .arg(condition.name)
                .arg(formatMetric(m_choice.metric, condition.spreadOf(m_choice.metric).max)));
    }
    for (const MissedLimit& miss : cell.misses()) {
        lines << toQString(describe(miss));
    }
    lines << tr("Click or press Enter to watch it as a storm.");
    return plainToolTip(lines.join('\n'));
}

void StudyView::pointAt(const StudyCell* cell) {
    const auto point = cell == nullptr ? std::nullopt : std::optional(cell->point);
    if (std::exchange(m_current, point) != point) {
        update();
    }
}

bool StudyView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const StudyCell* cell = cellAt(help->pos());
        QToolTip::showText(help->globalPos(), cell == nullptr ? QString() : tipFor(*cell), this);
        return true;
    }
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) {
        pointAt(nullptr);
    } else if (event->type() == QEvent::FocusIn && m_study && !m_study->cells.empty()) {
        pointAt(m_study->cellAt(m_study->recommended.value_or(m_study->cells.front().point)));
    }
    return QWidget::event(event);
}

void StudyView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Theme& theme = Theme::current();
    if (!m_study) {
        painter.fillRect(rect(), theme.plot);
        const int margin = std::max(theme.px(24), (width() - theme.px(480)) / 2);
        const QRect text = rect().adjusted(margin, 0, -margin, 0);
        painter.setPen(theme.text);
        painter.setFont(theme.headingFont());
        painter.drawText(text.adjusted(0, 0, 0, -(height() / 2) - theme.px(28)),
                         Qt::AlignHCenter | Qt::AlignBottom, tr("Which settings are safe?"));
        painter.setPen(theme.muted);
        painter.setFont(theme.font());
        painter.drawText(
            text.adjusted(0, (height() / 2) - theme.px(16), 0, 0),
            Qt::AlignHCenter | Qt::TextWordWrap,
            tr("Describe your system and its limits, then press Search. Storms run on real Redis "
               "with a virtual clock, each beginning as the hot key expires, and the "
               "settings that hold are outlined here."));
        return;
    }
    const StudyChart shown = chart();
    shown.paint(painter);
    if (m_current) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.text, theme.scale, Qt::DotLine));
        painter.drawEllipse(shown.markOf(*m_current), theme.px(11), theme.px(11));
    }
}

void StudyView::mouseMoveEvent(QMouseEvent* event) {
    pointAt(cellAt(event->position()));
    setCursor(m_current ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void StudyView::mouseReleaseEvent(QMouseEvent* event) {
    const StudyCell* cell = cellAt(event->position());
    if (event->button() == Qt::LeftButton && cell != nullptr) {
        Q_EMIT opened(GridPoint(cell->point));
    }
}

void StudyView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (m_current && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        Q_EMIT opened(GridPoint(*m_current));
    } else if (m_current && key >= Qt::Key_Left && key <= Qt::Key_Down) {
        const std::vector<StudyCell>& cells = m_study->cells;
        const std::ptrdiff_t step =
            key == Qt::Key_Right || key == Qt::Key_Up ? 1 : std::ssize(cells) - 1;
        const StudyCell& next =
            cells[(m_study->cellAt(*m_current) - cells.data() + step) % std::ssize(cells)];
        pointAt(&next);
        QToolTip::showText(mapToGlobal(chart().markOf(next.point).toPoint()), tipFor(next), this);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace cachestorm
