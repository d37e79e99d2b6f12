#pragma once

#include "core/analysis/run.h"

#include <QAbstractListModel>

namespace cachestorm {

/// The findings of all variants, as stories by time. Rows stay put as a run grows, so a view keeps
/// its place.
class FindingsModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Entry {
        std::size_t variant = 0;
        Finding finding;
        QString heading;
        QString origin; ///< When, in which variant and how often.
        QString explanation;
        Time storyAt{};
        Cause storyCause{};
    };

    using QAbstractListModel::QAbstractListModel;

    /// Null empties it.
    void update(const Run* run);
    [[nodiscard]] const Entry& entry(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    static std::vector<Entry> entriesOf(const Run& run);

    std::vector<Entry> m_entries;
};

} // namespace cachestorm
