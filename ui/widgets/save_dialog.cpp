#include "ui/widgets/save_dialog.h"

#include <QFileDialog>

namespace cachestorm {

QString askWhereToSave(QWidget* parent, const QString& title, const QList<FileKind>& kinds,
                       const QString& suggestion) {
    QStringList filters;
    for (const auto& [name, suffix] : kinds) {
        filters << QString("%1 (*.%2)").arg(name, suffix);
    }
    QFileDialog dialog(parent, title, QFileInfo(suggestion).absolutePath());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.front().suffix);
    dialog.selectFile(QFileInfo(suggestion).fileName() + '.' + kinds.front().suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(kinds.value(filters.indexOf(filter)).suffix);
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace cachestorm
