#pragma once

#include "ui/drawing/draw_list.h"

#include "core/analysis/run.h"

namespace cachestorm {

/// Variants of these names, with nothing recorded yet.
std::shared_ptr<Run> emptyRun(const std::vector<std::string>& names, const char* duration = "6s");

/// A write at 1 s is missed until 2 s. From 2 s a load of 1.5 s runs under a lease of 600 ms.
/// Renewed, request 2001 holds the lock throughout. Otherwise 2604 takes it over at 2.6 s, and a
/// node is paused from 4 s to 4.5 s.
Slice sampleSlice(bool renewed, TimeRange range);

/// 5.5 s of such variants, every second one renewed.
std::shared_ptr<Run> sampleRun(const std::vector<std::string>& names = {"Short lease", "Watchdog"});

QStringList textsOf(const DrawList& list);
/// Each text that leaves `bounds`, and each two that touch.
QStringList clashesIn(const std::vector<const DrawList*>& lists, const QRectF& bounds);
/// The pixels of exactly that colour.
int pixelsIn(const QImage& image, const QRectF& area, const QColor& colour);

} // namespace cachestorm
