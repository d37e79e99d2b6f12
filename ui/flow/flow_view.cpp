#include "ui/flow/flow_view.h"

#include "ui/flow/flow_diagram.h"

#include <QPainter>

#include <algorithm>

namespace cachestorm {
namespace {

struct FlowGrid {
    int across = 1;
    QSizeF cell;
    double scale = 0; ///< At which a diagram would fill a cell's width or height.
};

FlowGrid roomiestGrid(QSizeF room, int count) {
    FlowGrid best;
    for (int across = 1; across <= count; ++across) {
        const int down = (count + across - 1) / across;
        const QSizeF cell(room.width() / across, room.height() / down);
        const double scale = std::min(cell.width() / flowDiagramSize.width(),
                                      cell.height() / flowDiagramSize.height());
        if (scale >= best.scale && (cell.height() >= 110 || down == 1)) {
            best = {across, cell, scale};
        }
    }
    return best;
}

} // namespace

FlowView::FlowView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Flow"));
}

void FlowView::showMoment(std::shared_ptr<const Run> run, Time at) {
    at = run ? std::min(at, run->end()) : Time::zero();
    if (run != m_run || at != m_at) {
        m_run = std::move(run);
        m_at = at;
        update();
    }
}

QSize FlowView::minimumSizeHint() const {
    return {300, 110};
}

std::vector<DrawList> FlowView::diagrams() {
    if (!m_run) {
        return {};
    }
    const int count = static_cast<int>(m_run->variants().size());
    const QRectF room = QRectF(rect()).adjusted(4, 2, -4, -2);
    const FlowGrid grid = roomiestGrid(room.size(), count);
    // Given room, the type grows, in steps that keep it sharp.
    Theme theme = Theme::current();
    theme.scale = std::clamp(std::floor(grid.scale * 8) / 8, 1.0, 2.0);
    if (!m_typesetter || m_typesetter->theme() != theme) {
        m_typesetter.emplace(theme);
    }
    std::vector<DrawList> lists;
    for (int i = 0; i < count; ++i) {
        const int row = i / grid.across;
        QRectF cell(room.topLeft() +
                        QPointF(grid.cell.width() * (i % grid.across), grid.cell.height() * row),
                    grid.cell);
        const double slack = std::max<double>(4, (cell.height() - theme.px(290)) / 2);
        cell.adjust(theme.px(8), slack, -theme.px(8), -slack);
        drawFlowDiagram(lists.emplace_back(*m_typesetter, cell), m_run->variants()[i], m_at,
                        largestCrowd(*m_run));
    }
    return lists;
}

void FlowView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().plot);
    for (const DrawList& diagram : diagrams()) {
        diagram.paint(painter);
    }
}

} // namespace cachestorm
