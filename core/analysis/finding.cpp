#include "core/analysis/finding.h"

namespace cachestorm {

bool concernsLock(FindingKind kind) {
    return kind == FindingKind::Overlap || kind == FindingKind::LockLost ||
           kind == FindingKind::WrongDelete || kind == FindingKind::Deadlock;
}

bool isHarm(FindingKind kind) {
    return kind != FindingKind::Disturbed && kind != FindingKind::NotTested;
}

std::string Finding::text() const {
    const Message whole =
        repeats > 1 ? Message::tr("%1 (%4 times). %2 %3") : Message::tr("%1. %2 %3");
    return whole.arg(title)
        .arg(explanation)
        .arg(fix)
        .arg(formatCount(static_cast<std::int64_t>(repeats)))
        .text();
}

} // namespace cachestorm
