#pragma once

#include "core/text/enums.h"

namespace cachestorm {

/// What the analysis can find, and so what a scenario can expect.
NAMED_ENUM(FindingKind,
    Stampede,
    Avalanche,
    Penetration,
    Unanswered,
    Overlap,
    LockLost,
    WrongDelete,
    Deadlock,
    ThreadsExhausted,
    StaleWindow,
    StaleOverwrite,
    LostUpdate,
    Disturbed,
    NotTested
);

} // namespace cachestorm
