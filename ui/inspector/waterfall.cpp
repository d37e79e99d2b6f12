#include "ui/inspector/waterfall.h"

#include "ui/inspector/trace_search.h"
#include "ui/inspector/trace_text.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace cachestorm {
namespace {

enum WaterfallColumn { WhoColumn, BarColumn, LengthColumn, WaterfallColumns };

bool usesDatabase(Step step) {
    return step == Step::Query || step == Step::WriteBack || step == Step::Commit;
}

bool isWaitingStep(Step step) {
    return step == Step::AwaitThread || step == Step::JoinFlight || step == Step::Sleep ||
           step == Step::AwaitLock || step == Step::HandOff || step == Step::AwaitConnection ||
           step == Step::AwaitReplica || step == Step::AwaitBinlog;
}

} // namespace

Waterfall::Waterfall(QWidget* parent) : RowList(WaterfallColumns, BarColumn, parent) {
    setAccessibleName(tr("Requests"));

    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item != nullptr) {
            Q_EMIT traceChosen(m_entries[indexOfTopLevelItem(item)].index);
        }
    });
}

void Waterfall::setTraces(const Analysis& analysis, const std::vector<std::size_t>& indices,
                          std::size_t chosen) {
    const QSignalBlocker quiet(this);
    clear();
    m_entries.clear();
    m_axis = {.from = never, .to = Time::zero()};
    for (const std::size_t index : indices) {
        addEntry(analysis, index);
        m_axis.from = std::min(m_axis.from, m_entries.back().during.from);
        m_axis.to = std::max(m_axis.to, m_entries.back().during.to);
    }
    setCurrentItem(topLevelItem(std::ranges::find(indices, chosen) - indices.begin()));
}

QString Waterfall::nameOfTrace(const TraceSummary& summary) {
    if (summary.isWrite()) {
        return tr("Writer");
    }
    const QString request = QString::number(raw(summary.request));
    const QString node = QString::number(raw(summary.node));
    if (summary.request == RequestId::None) {
        return tr("Refresh · node %1").arg(node);
    }
    return summary.background ? tr("#%1 rebuild").arg(request)
                              : tr("#%1 · node %2").arg(request, node);
}

void Waterfall::addEntry(const Analysis& analysis, std::size_t index) {
    const History& history = analysis.history();
    const TraceSummary& summary = history.traces()[index];
    Entry entry{.index = index,
                .during = {summary.start, std::min(summary.end, history.end())},
                .rows = history.traceRows(index)};
    if (summary.held) {
        entry.locks = lockSpansIn(analysis.lockTrack(summary.key), entry.during);
        std::erase_if(entry.locks,
                      [&](const LockSpan& span) { return span.request != summary.request; });
    }
    m_entries.push_back(std::move(entry));

    const QString who = nameOfTrace(summary);
    const QString length = lengthText(summary.start, summary.end);
    addItem({who, {}, length},
            {who, tr("Began at %1 s").arg(clockText(summary.start)), length, endingLabel(summary)});
}

void Waterfall::setPlayhead(std::optional<Time> at) {
    m_playhead = at;
    viewport()->update();
}

void Waterfall::resizeEvent(QResizeEvent* event) {
    setColumnHidden(LengthColumn, width() < Theme::current().px(280));
    RowList::resizeEvent(event);
}

int Waterfall::xOf(Time at, const QRect& area) const {
    const Duration into =
        std::clamp(at, m_axis.from, std::max(m_axis.from, m_axis.to)) - m_axis.from;
    const Duration whole = std::max(m_axis.length(), Duration(1));
    return area.left() + static_cast<int>((area.width() - 1) * into / whole);
}

void Waterfall::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    RowList::drawRow(painter, option, index);
    const QRect area = visualRect(index.siblingAtColumn(BarColumn)).adjusted(2, 0, -4, 0);
    drawBar(*painter, area, m_entries[index.row()]);
    if (m_playhead && m_axis.contains(*m_playhead)) {
        painter->fillRect(xOf(*m_playhead, area), area.top(), 1, area.height(),
                          Theme::current().accent);
    }
}

void Waterfall::drawBar(QPainter& painter, const QRect& area, const Entry& entry) const {
    const Theme& theme = Theme::current();
    const auto fill = [&](TimeRange range, double thickness, const QBrush& brush) {
        const Time from = std::max(range.from, entry.during.from);
        const Time to = std::min(range.to, entry.during.to);
        if (from <= to) {
            const int left = xOf(from, area);
            const int height = theme.px(thickness);
            painter.fillRect(left, area.center().y() + 1 - (height / 2),
                             std::max(xOf(to, area) - left, 1), height, brush);
        }
    };
    fill(entry.during, 2, theme.muted);
    for (const LockSpan& span : entry.locks) {
        if (span.lost) {
            fill({span.held.to, span.believed.to}, 14, QBrush(theme.believed, Qt::BDiagPattern));
        }
        fill(span.held, 14, theme.lock);
    }
    for (const TraceRow& row : entry.rows) {
        if (usesDatabase(row.step)) {
            fill({row.start, row.end}, 6, theme.database);
        } else if (isWaitingStep(row.step)) {
            fill({row.start, row.end}, 6, theme.waiting);
        }
    }
    // Drawn last, so that a round trip shows however long the waits around it are.
    for (const TraceRow& row : entry.rows) {
        if (!row.command.empty() && !usesDatabase(row.step) && !isWaitingStep(row.step)) {
            fill({row.start, row.end}, 6, theme.text);
        }
    }
}

} // namespace cachestorm
