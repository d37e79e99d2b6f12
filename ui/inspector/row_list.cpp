#include "ui/inspector/row_list.h"

#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace cachestorm {

RowList::RowList(int columns, int stretched, QWidget* parent) : QTreeWidget(parent) {
    setColumnCount(columns);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(stretched, QHeaderView::Stretch);
}

QTreeWidgetItem* RowList::addItem(const QStringList& texts, QStringList tip) {
    auto* item = new QTreeWidgetItem(this, texts);
    item->setTextAlignment(columnCount() - 1, Qt::AlignRight | Qt::AlignVCenter);
    tip.removeAll(QString());
    const QString shown = plainToolTip(tip.join('\n'));
    for (int column = 0; column < columnCount(); ++column) {
        item->setToolTip(column, shown);
    }
    return item;
}

} // namespace cachestorm
