#pragma once

#include "core/service/service_check.h"

#include <QString>

namespace cachestorm {

/// Throws Error unless the name ends in .html or .xml.
void checkReportName(const QString& path);

/// Writes a page for a person (.html), which needs a QApplication, or JUnit's format (.xml). An
/// existing file is replaced whole or not at all. Throws Error.
void exportCheck(const CheckReport& report, const QString& path);

} // namespace cachestorm
