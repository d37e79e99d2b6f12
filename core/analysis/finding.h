#pragma once

#include "core/analysis/cause.h"
#include "core/analysis/fix.h"
#include "core/history/history.h"
#include "core/scenario/finding_kind.h"

#include <optional>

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
    /// The requests that were unanswered, or the queries that reached the database; otherwise zero.
    std::uint64_t count = 0;
    /// The longest that its cause kept a holder or a node from going on; `never` if for good.
    Duration lasted{};
    bool atLock = false; ///< It came of waits for a lock that ended, not of a lock that was lost.
    /// The index of the finding that heads its story, unless it is that one.
    std::optional<std::size_t> follows;

    Message title;
    Message explanation;
    Message effect;         ///< The explanation without the cause, where the two can be told apart.
    Message advice;         ///< What would help, and the fixes in words.
    std::vector<Fix> fixes; ///< Best first. None if no setting helps, or there is no scenario.

    /// Title, explanation and advice.
    [[nodiscard]] std::string text() const;
};

/// One incident: the finding that comes nearest to its root, then those that followed from it.
using Story = std::vector<Finding>;

/// By time. A consequence leaves out the cause and the advice that its story has already given.
std::vector<Story> storiesOf(const std::vector<Finding>& findings);

} // namespace cachestorm
