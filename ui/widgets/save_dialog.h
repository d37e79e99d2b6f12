#pragma once

#include <QStringList>

class QWidget;

namespace cachestorm {

struct FileKind {
    QString name;   ///< "Scenarios"
    QString suffix; ///< "toml"
};

/// A name typed without a suffix gets that of the chosen kind. Empty if the user cancels.
/// `suggestion` is a path without a suffix.
QString askWhereToSave(QWidget* parent, const QString& title, const QList<FileKind>& kinds,
                       const QString& suggestion);

} // namespace cachestorm
