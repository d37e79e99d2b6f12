#pragma once

#include "ui/export/figure.h"

namespace cachestorm {

/// Writes the report (.html), the time series (.csv) or a figure (.png, .svg, .pdf), by the suffix.
/// An existing file is replaced whole or not at all. Throws Error. All but .csv need a
/// QApplication.
void exportRun(const Run& run, const QString& path, const FigureOptions& figure = {});

QByteArray csvFileOf(const std::string& csv);

} // namespace cachestorm
