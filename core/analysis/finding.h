#pragma once

#include "core/analysis/cause.h"
#include "core/history/history.h"
#include "core/scenario/finding_kind.h"

namespace cachestorm {

/// Whether it is about who held a lock.
bool concernsLock(FindingKind kind);
/// Whether it is about the system under test, rather than about the run that tested it.
bool isHarm(FindingKind kind);

/// What went wrong, proven by the history. Repeats with one cause are one finding.
struct Finding {
    FindingKind kind{};
    Cause cause{};
    Time at{};          ///< When it first happened.
    TimeRange evidence; ///< What to zoom to; it has an end.
    KeyId key = KeyId::Hot;
    std::vector<RequestId> requests; ///< The first few involved, the culprit first.
    std::uint64_t repeats = 1;
    Message title;
    Message explanation;
    Message fix;         ///< Empty for a history with no scenario.
    std::string setting; ///< The one that the fix names, if any.

    /// Title, explanation and fix.
    [[nodiscard]] std::string text() const;
};

} // namespace cachestorm
