#pragma once

#include <QTreeWidget>

namespace cachestorm {

/// A flat list in columns, with no headings. One column takes the width that the others leave.
class RowList : public QTreeWidget {
protected:
    RowList(int columns, int stretched, QWidget* parent);

    /// The last column is a figure, at the right. Pointing at any shows the lines of `tip`.
    QTreeWidgetItem* addItem(const QStringList& texts, QStringList tip);
};

} // namespace cachestorm
