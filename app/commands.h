#pragma once

#include "app/arguments.h"

namespace cachestorm {

class QtApplication;

enum class ExitStatus : std::uint8_t {
    Done = 0,
    Missed = 1, ///< An expectation, or `tune` found nothing.
    BadInput = 2,
    ServerTrouble = 3,
    Inconclusive = 4, ///< The machine lagged, an event never fired, or `tune` ran out of time.
    Interrupted = 130,
};

// Each throws Error.

ExitStatus windowCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus listCommand(const Arguments& arguments);
ExitStatus showCommand(const Arguments& arguments);
ExitStatus javaCommand(const Arguments& arguments);
ExitStatus runCommand(const Arguments& arguments);
ExitStatus watchCommand(const Arguments& arguments);
ExitStatus fixCommand(const Arguments& arguments);
ExitStatus checkCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus reportCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus slidesCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus sweepCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus tuneCommand(const Arguments& arguments, QtApplication& qt);
ExitStatus exploreCommand(const Arguments& arguments);

} // namespace cachestorm
