#pragma once

#include "ui/lessons/course.h"
#include "ui/lessons/shelf.h"

class QWidget;

namespace cachestorm {

/// The lessons that were run, with the learner's own figures, then the interview questions, the
/// missed ones first. One page of HTML that loads nothing.
QString revisionSheet(const std::vector<Shelf>& shelves, const LearnerProgress& progress);
/// HTML or PDF, by the suffix. Throws Error.
void saveRevisionSheet(const QString& html, const QString& path);
/// Asks where, and saves it there.
void offerRevisionSheet(Course& course, QWidget* parent);

} // namespace cachestorm
