#include "core/analysis/finding.h"

namespace cachestorm {

std::string_view nameOf(FindingKind kind) {
    constexpr std::array<std::string_view, raw(FindingKind::Disturbed) + 1> names = {
        "stampede",    "overlap",           "lock_lost",    "wrong_delete",
        "deadlock",    "threads_exhausted", "stale_window", "stale_overwrite",
        "lost_update", "not_tested",        "disturbed"};
    return names.at(raw(kind));
}

std::string Finding::text() const {
    const Message whole =
        repeats > 1 ? Message::tr("%1 (%4 times). %2 %3") : Message::tr("%1. %2 %3");
    return whole.arg(title)
        .arg(cause)
        .arg(fix)
        .arg(formatCount(static_cast<std::int64_t>(repeats)))
        .text();
}

} // namespace cachestorm
