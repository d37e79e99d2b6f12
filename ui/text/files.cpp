#include "ui/text/files.h"

#include "core/text/message.h"

#include <QFile>
#include <QSaveFile>

namespace cachestorm {

QByteArray readWholeFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw badInput(Message::tr("Cannot read %1: %2.")
                           .arg(path.toStdString())
                           .arg(file.errorString().toStdString()));
    }
    return file.readAll();
}

void writeWholeFile(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
        throw badInput(Message::tr("Cannot write %1: %2")
                           .arg(path.toStdString())
                           .arg(file.errorString().toStdString()));
    }
}

} // namespace cachestorm
