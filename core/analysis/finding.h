#pragma once

#include "core/history/history.h"

namespace cachestorm {

enum class FindingKind : std::uint8_t {
    Stampede,
    Overlap,
    LockLost,
    WrongDelete,
    Deadlock,
    ThreadsExhausted,
    StaleWindow,
    StaleOverwrite,
    LostUpdate,
    NotTested,
    Disturbed,
};

/// The name in results: "wrong_delete".
std::string_view nameOf(FindingKind kind);

/// What went wrong, proven by the history. Repeats with one cause are one finding.
struct Finding {
    FindingKind kind{};
    Time at{};          ///< When it first happened.
    TimeRange evidence; ///< What to zoom to; it has an end.
    KeyId key = KeyId::Hot;
    std::vector<RequestId> requests; ///< The first few involved, the culprit first.
    std::uint64_t repeats = 1;
    Message title;
    Message cause;
    Message fix;
    std::string setting; ///< The one that the fix names, if any.

    /// Title, cause and fix.
    [[nodiscard]] std::string text() const;
};

} // namespace cachestorm
