#pragma once

#include "core/servers/provider.h"
#include "ui/stage/lesson_frame.h"

#include <functional>

namespace cachestorm {

/// A lesson with all the runs that its exported frames are drawn from.
struct RecordedLesson {
    std::shared_ptr<const Lesson> lesson;
    std::size_t number = 0;
    std::shared_ptr<const Run> run;
    std::shared_ptr<const Run> changedRun; ///< Null if the lesson has no change to try.
    Verdict verdict;
};

/// Runs the lesson and its change, and again if the machine disturbed them. Its rehearsal, if
/// that still fits it, takes the first run's place. `goesOn` is asked some
/// twenty times a second, and there is no result once it says no. Blocks. Throws Error.
std::optional<RecordedLesson> recordLesson(std::shared_ptr<const Lesson> lesson, std::size_t number,
                                           ServerProvider& servers,
                                           const std::function<bool()>& goesOn);

} // namespace cachestorm
