#pragma once

#include "core/analysis/analysis.h"
#include "ui/inspector/row_list.h"

namespace cachestorm {

/// One row a request, with its waits, queries and hold of the lock on a common time axis.
class Waterfall : public RowList {
    Q_OBJECT

public:
    explicit Waterfall(QWidget* parent = nullptr);

    /// Shows these traces and makes `chosen` the current one, with no signal.
    void setTraces(const Analysis& analysis, const std::vector<std::size_t>& indices,
                   std::size_t chosen);
    void setPlayhead(std::optional<Time> at);

Q_SIGNALS:
    void traceChosen(std::size_t index);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Entry {
        std::size_t index = 0;
        TimeRange during;
        std::vector<TraceRow> rows;
        std::vector<LockSpan> locks;
    };

    static QString nameOfTrace(const TraceSummary& summary);
    void addEntry(const Analysis& analysis, std::size_t index);
    void drawBar(QPainter& painter, const QRect& area, const Entry& entry) const;
    [[nodiscard]] int xOf(Time at, const QRect& area) const;

    std::vector<Entry> m_entries;
    TimeRange m_axis;
    std::optional<Time> m_playhead;
};

} // namespace cachestorm
