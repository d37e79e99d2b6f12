#pragma once

#include "core/history/history.h"

#include <algorithm>
#include <optional>

namespace cachestorm {

/// What the stage shows of a lesson, one at a time and in this order.
NAMED_ENUM(LessonPart, SetUp, Predict, Watch, Why, TryIt);

/// The part after it (1) or before it (-1).
inline std::optional<LessonPart> partBeside(LessonPart part, int direction) {
    const auto& parts = allOf<LessonPart>;
    const auto index = std::ranges::find(parts, part) - parts.begin() + direction;
    return index >= 0 && index < std::ssize(parts) ? std::optional(*(parts.begin() + index))
                                                   : std::nullopt;
}

/// How a run is shown: a few requests in a sequence diagram, or all of them on tracks.
NAMED_ENUM(LessonPicture, Sequence, Tracks);

/// Where someone stands in a lesson.
struct StagePosition {
    LessonPart part = LessonPart::SetUp;
    LessonPicture picture = LessonPicture::Tracks;
    std::size_t variant = 0; ///< Whose code or sequence shows.
    std::size_t step = 0;
    std::optional<Time> playhead; ///< On the tracks, while on the way to the next step.
    bool showsLua = false;

    bool operator==(const StagePosition&) const = default;
};

} // namespace cachestorm
