#pragma once

#include <QStyledItemDelegate>

class QListView;

namespace cachestorm {

class FindingsModel;

/// Draws a finding in two lines, and the selected one with all of its cause and fix.
class FindingDelegate : public QStyledItemDelegate {
public:
    FindingDelegate(const FindingsModel& model, QListView* list);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override;

private:
    [[nodiscard]] bool isOpen(const QModelIndex& index) const;

    const FindingsModel& m_model;
    QListView* m_list;
};

} // namespace cachestorm
