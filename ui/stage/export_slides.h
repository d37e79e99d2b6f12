#pragma once

#include "ui/stage/recorded_lesson.h"

#include <span>

namespace cachestorm {

/// Throws Error unless the name ends in .html or .pdf.
void checkSlidesFile(const QString& path);

/// One page that loads nothing, with every frame laid out both wide and for a phone.
QByteArray slidesAsHtml(std::span<const RecordedLesson> lessons);
QByteArray slidesAsPdf(std::span<const RecordedLesson> lessons);

/// For slides of which a lesson's verdict is not settled.
Message unsettledSlidesWarning();

/// By the suffix. It needs a QApplication and at least one lesson. Throws Error.
void exportSlides(std::span<const RecordedLesson> lessons, const QString& path);

} // namespace cachestorm
