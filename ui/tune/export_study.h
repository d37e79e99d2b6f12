#pragma once

#include "core/tuning/study.h"

#include <QString>

namespace cachestorm {

enum class StudyFormat : std::uint8_t { Report, Png, Svg, Csv, Json, TunedScenario, Properties };

/// By the suffix. Throws Error if that kind of study has no such export.
StudyFormat studyFormatOf(const QString& path, StudyPlan::Kind kind);
/// These need a QApplication.
inline bool needsDrawing(StudyFormat format) {
    return format == StudyFormat::Report || format == StudyFormat::Png ||
           format == StudyFormat::Svg;
}
inline bool needsRecommendation(StudyFormat format) {
    return format == StudyFormat::TunedScenario || format == StudyFormat::Properties;
}

/// An existing file is replaced whole or not at all. Throws Error.
void exportStudy(const Study& study, const QString& path);

} // namespace cachestorm
