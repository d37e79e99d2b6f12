#include "ui/text/files.h"

#include "core/text/message.h"

#include <QSaveFile>

namespace cachestorm {

void writeWholeFile(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
        throw badInput(Message::tr("Cannot write %1: %2")
                           .arg(path.toStdString())
                           .arg(file.errorString().toStdString()));
    }
}

} // namespace cachestorm
