#pragma once

#include "ui/session/session.h"

#include <QTreeWidget>

namespace cachestorm {

/// The scorecards in full: expectations, theory beside measurement, and every metric.
class MetricsPanel : public QTreeWidget {
    Q_OBJECT

public:
    explicit MetricsPanel(Session& session);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Cell {
        QString text;
        std::optional<bool> met;
    };
    struct Row {
        QString label;
        QString help;
        std::map<int, Cell> cells; ///< By column; a heading has none.
    };
    using Rows = std::vector<Row>;
    using Columns = std::vector<const Analysis*>;

    static Row& rowLabelled(Rows& rows, const QString& label);
    static Rows expectationRows(const Columns& columns);
    static Rows theoryRows(const Columns& columns);
    static Rows metricRows(const Columns& columns, TimeRange range);
    void refresh();
    void showRows(const Rows& rows);

    Session& m_session;
};

} // namespace cachestorm
