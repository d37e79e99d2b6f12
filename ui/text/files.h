#pragma once

#include <QByteArray>
#include <QString>

namespace cachestorm {

/// The bytes of a file or a Qt resource. Throws Error.
QByteArray readWholeFile(const QString& path);
/// An existing file is replaced whole or not at all. Throws Error.
void writeWholeFile(const QString& path, const QByteArray& bytes);

} // namespace cachestorm
