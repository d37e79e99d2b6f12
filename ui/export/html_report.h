#pragma once

#include "core/analysis/run.h"

#include <QByteArray>

namespace cachestorm {

/// One self-contained page about a run, in the current language. Needs a QApplication.
QByteArray htmlReport(const Run& run);

} // namespace cachestorm
