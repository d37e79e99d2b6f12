#pragma once

#include <QByteArray>
#include <QString>

namespace cachestorm {

/// The bytes of an SVG or HTML file. Neither format allows control characters, even escaped, so
/// each becomes the replacement character.
QByteArray markupFileOf(QString markup);

} // namespace cachestorm
