#include "ui/inspector/step_list.h"

#include "ui/inspector/trace_text.h"
#include "ui/text/caption.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QHeaderView>

#include <utility>

namespace cachestorm {
namespace {

enum StepListColumn { StartColumn, CommandColumn, ReplyColumn, TookColumn, StepColumns };

constexpr int isCommandRole = Qt::UserRole;

} // namespace

StepList::StepList(QWidget* parent) : RowList(StepColumns, CommandColumn, parent) {
    setAccessibleName(tr("Steps of the request"));

    header()->setSectionResizeMode(ReplyColumn, QHeaderView::Fixed);
    connect(this, &QTreeWidget::currentItemChanged, this, [this] {
        if (const auto chosen = row()) {
            Q_EMIT rowChosen(*chosen);
        }
    });
}

void StepList::setTrace(const Trace& trace) {
    const QSignalBlocker quiet(this);
    m_items.clear();
    clear();
    for (const TraceRow& each : trace.rows) {
        if (each.omittedBefore > 0) {
            const QString count = Caption::count(each.omittedBefore);
            auto* gap = new QTreeWidgetItem(this, {"…", tr("Steps left out: %1").arg(count)});
            gap->setFlags(Qt::NoItemFlags);
        }
        addRow(each, trace.summary);
    }
    restyle();
}

void StepList::addRow(const TraceRow& row, const TraceSummary& summary) {
    const QString label = stepLabel(row.step);
    const QString command = QString::fromStdString(row.command);
    const QString reply = row.step == Step::Answer && summary.outcome
                              ? endingLabel(summary)
                              : QString::fromStdString(row.reply);
    const QString took = row.end == never       ? tr("no end")
                         : row.end == row.start ? QString()
                                                : lengthText(row.start, row.end);
    const QString hint = row.step == Step::Fill && command.endsWith(" GET")
                             ? tr("With GET, Redis replies with the value that was replaced.")
                             : QString();
    QTreeWidgetItem* item =
        addItem({clockText(row.start), command.isEmpty() ? label : abridged(command),
                 abridged(reply), took},
                {label, command, reply, hint, took});
    item->setData(CommandColumn, isCommandRole, !command.isEmpty());
    m_items.append(item);
}

void StepList::setRow(std::optional<std::size_t> row) {
    const QSignalBlocker quiet(this);
    setCurrentItem(row ? m_items.value(static_cast<qsizetype>(*row)) : nullptr);
}

std::optional<std::size_t> StepList::row() const {
    const qsizetype found = m_items.indexOf(currentItem());
    return found < 0 ? std::nullopt : std::optional<std::size_t>(found);
}

void StepList::restyle() {
    const Theme& theme = Theme::current();
    const QFont mono = theme.monoFont();
    for (QTreeWidgetItem* item : std::as_const(m_items)) {
        item->setFont(StartColumn, mono);
        item->setForeground(StartColumn, theme.muted);
        item->setFont(ReplyColumn, mono);
        item->setForeground(TookColumn, theme.muted);
        if (item->data(CommandColumn, isCommandRole).toBool()) {
            item->setFont(CommandColumn, mono);
        } else {
            item->setForeground(CommandColumn, theme.muted);
        }
    }
    fitColumns();
}

void StepList::fitColumns() {
    setColumnHidden(TookColumn, width() < Theme::current().px(340));
    setColumnWidth(ReplyColumn, width() / 6);
}

void StepList::changeEvent(QEvent* event) {
    RowList::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        restyle();
    }
}

void StepList::resizeEvent(QResizeEvent* event) {
    fitColumns();
    RowList::resizeEvent(event);
}

} // namespace cachestorm
