#pragma once

#include "ui/lessons/lesson.h"

namespace cachestorm {

/// The lessons of one folder, in the order of their folders' names.
struct Shelf {
    static constexpr const char* builtIn = ":/lessons";

    QString folder;
    std::vector<std::shared_ptr<const Lesson>> lessons;
    std::vector<Message> faults; ///< One for each lesson that was left out.

    /// The folder is one lesson, or holds a folder for each.
    static Shelf load(const QString& folder);
};

} // namespace cachestorm
