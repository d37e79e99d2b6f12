#include "ui/panels/metrics_panel.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/throttle.h"

#include <QEvent>
#include <QHeaderView>

namespace cachestorm {
namespace {

QString exactMoment(Time at) {
    return Caption::moment(at, bucketLength);
}

} // namespace

MetricsPanel::MetricsPanel(Session& session) : m_session(session) {
    setAccessibleName(tr("Metrics"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setTextElideMode(Qt::ElideRight);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* throttle = new Throttle(this, [this] { refresh(); });
    connect(&session, &Session::runGrew, throttle, &Throttle::request);
    connect(&session.playback(), &Playback::moved, throttle, &Throttle::request);
    connect(&session.view(), &ViewState::selectionChanged, this, &MetricsPanel::refresh);
    connect(&session, &Session::stateChanged, this, &MetricsPanel::refresh);
    connect(&session, &Session::pinnedChanged, this, &MetricsPanel::refresh);
}

void MetricsPanel::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    refresh();
}

void MetricsPanel::changeEvent(QEvent* event) {
    QTreeWidget::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        refresh();
    }
}

MetricsPanel::Row& MetricsPanel::rowLabelled(Rows& rows, const QString& label) {
    const auto found = std::ranges::find(rows, label, &Row::label);
    return found != rows.end() ? *found : rows.emplace_back(Row{label});
}

MetricsPanel::Rows MetricsPanel::expectationRows(const Columns& columns) {
    Rows rows;
    int column = 0;
    for (const Analysis* variant : columns) {
        ++column;
        for (const Check& check : variant->checks()) {
            if (check.expectation.finding) {
                const Message label = Message::tr("Finding %1").arg(check.expectation.text());
                rowLabelled(rows, toQString(label)).cells[column] = {
                    toQString(describeFindingCheck(check)), check.met};
                continue;
            }
            const Metric metric = check.expectation.metric;
            const QString text = check.met ? tr("✓ %1, expected %2") : tr("✗ %1, expected %2");
            rowLabelled(rows, toQString(infoOf(metric).label)).cells[column] = {
                text.arg(Caption::metric(metric, check.measured),
                         QString::fromStdString(check.expectation.text())),
                check.met};
        }
    }
    return rows;
}

MetricsPanel::Rows MetricsPanel::theoryRows(const Columns& columns) {
    Rows rows;
    int column = 0;
    for (const Analysis* variant : columns) {
        ++column;
        for (const Prediction& law : variant->predictions()) {
            const QString label = tr("%1: %2").arg(toQString(law.quantity), toQString(law.law));
            Row& row = rowLabelled(rows, label);
            row.help = label;
            row.cells[column] = {tr("%1 (theory: %2)")
                                     .arg(Caption::inUnit(law.unit, law.measured),
                                          Caption::inUnit(law.unit, law.predicted))};
        }
    }
    return rows;
}

MetricsPanel::Rows MetricsPanel::metricRows(const Columns& columns, TimeRange range) {
    Rows rows;
    for (const MetricInfo& info : metricTable()) {
        rows.push_back({toQString(info.label),
                        toQString(info.help) + "\n" + QString::fromStdString(info.name)});
    }
    int column = 0;
    for (const Analysis* variant : columns) {
        ++column;
        const Metrics metrics = variant->metrics(range);
        for (const MetricInfo& info : metricTable()) {
            rows[raw(info.metric)].cells[column] = {
                QString::fromStdString(metrics.text(info.metric))};
        }
    }
    // What a log or a real program cannot tell comes last.
    std::ranges::stable_partition(rows, [](const Row& row) {
        return std::ranges::any_of(row.cells,
                                   [](const auto& cell) { return cell.second.text != "–"; });
    });
    return rows;
}

void MetricsPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    Columns columns;
    QStringList names{QString()};
    const auto addColumns = [&](const Run& run, const QString& pattern) {
        for (const Analysis& variant : run.variants()) {
            columns.push_back(&variant);
            names << pattern.arg(QString::fromStdString(variant.variant().name));
        }
    };
    if (m_session.hasData()) {
        addColumns(*m_session.run(), "%1");
        if (m_session.pinned() && m_session.pinned() != m_session.run()) {
            addColumns(*m_session.pinned(), tr("%1 (pinned)"));
        }
    }
    setColumnCount(static_cast<int>(names.size()));
    setHeaderLabels(names);
    if (columns.empty()) {
        showRows({{tr("Run the scenario to measure it.")}});
        return;
    }

    TimeRange range;
    QString counted = tr("Measured over the whole run");
    if (const auto selection = m_session.view().selection()) {
        range = *selection;
        counted = tr("Measured from %1 to %2").arg(exactMoment(range.from), exactMoment(range.to));
    } else if (const auto playhead = m_session.playback().playhead()) {
        range.to = *playhead < m_session.run()->end() ? *playhead : never;
        counted = tr("Measured up to %1").arg(exactMoment(*playhead));
    }
    Rows rows;
    const auto addSection = [&rows](const QString& heading, const Rows& section) {
        if (!section.empty()) {
            rows.push_back({heading});
            rows.insert(rows.end(), section.begin(), section.end());
        }
    };
    addSection(tr("Expectations of the whole run"), expectationRows(columns));
    addSection(tr("Measurement beside theory, over the whole run"), theoryRows(columns));
    addSection(counted, metricRows(columns, range));
    showRows(rows);
}

void MetricsPanel::showRows(const Rows& rows) {
    const Theme& theme = Theme::current();
    const int count = static_cast<int>(rows.size());
    // Items are reused, so that the list keeps its place while a run grows.
    while (topLevelItemCount() > count) {
        delete takeTopLevelItem(count);
    }
    for (int i = 0; i < count; ++i) {
        const Row& row = rows[static_cast<std::size_t>(i)];
        QTreeWidgetItem* item =
            i < topLevelItemCount() ? topLevelItem(i) : new QTreeWidgetItem(this);
        const bool heading = row.cells.empty();
        item->setFirstColumnSpanned(heading);
        item->setText(0, row.label);
        item->setToolTip(0, plainToolTip(row.help));
        item->setFont(0, heading ? theme.boldFont() : theme.font());
        item->setForeground(0, heading ? theme.text : theme.muted);
        for (int column = 1; column < columnCount(); ++column) {
            const Cell cell = row.cells.contains(column) ? row.cells.at(column) : Cell{};
            const QColor verdict = cell.met == true ? theme.goodText : theme.errorText;
            item->setText(column, cell.text);
            item->setToolTip(column, plainToolTip(cell.text));
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(column, cell.met.has_value() ? verdict : theme.text);
        }
    }
}

} // namespace cachestorm
