#pragma once

#include <QStyledItemDelegate>

class QListView;

namespace cachestorm {

class FindingsModel;

/// Draws a finding as its mark and title over its cause and fix, wrapped to the list's width.
class FindingDelegate : public QStyledItemDelegate {
public:
    FindingDelegate(const FindingsModel& model, QListView* list);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override;

private:
    const FindingsModel& m_model;
    QListView* m_list;
};

} // namespace cachestorm
