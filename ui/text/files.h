#pragma once

#include <QByteArray>
#include <QString>

namespace cachestorm {

/// An existing file is replaced whole or not at all. Throws Error.
void writeWholeFile(const QString& path, const QByteArray& bytes);

} // namespace cachestorm
