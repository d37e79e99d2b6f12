#pragma once

#include "core/history/records.h"
#include "ui/inspector/row_list.h"

namespace cachestorm {

/// One request's commands, replies, sleeps and queries, each with its time.
class StepList : public RowList {
    Q_OBJECT

public:
    explicit StepList(QWidget* parent = nullptr);

    void setTrace(const Trace& trace);
    /// Makes a row of the trace the current one, with no signal.
    void setRow(std::optional<std::size_t> row);
    [[nodiscard]] std::optional<std::size_t> row() const;

Q_SIGNALS:
    void rowChosen(std::size_t row);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addRow(const TraceRow& row, const TraceSummary& summary);
    void restyle();
    void fitColumns();

    /// By row of the trace; the notes about omitted rows are not among them.
    QList<QTreeWidgetItem*> m_items;
};

} // namespace cachestorm
