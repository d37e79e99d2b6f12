#include "core/analysis/finding.h"

#include <algorithm>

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
        .arg(advice)
        .arg(formatCount(static_cast<std::int64_t>(repeats)))
        .text();
}

std::vector<Story> storiesOf(const std::vector<Finding>& findings) {
    std::vector<Story> stories;
    for (std::size_t head = 0; head < findings.size(); ++head) {
        if (findings[head].follows) {
            continue;
        }
        Story& story = stories.emplace_back(Story{findings[head]});
        for (Finding finding : findings) {
            if (finding.follows != head) {
                continue;
            }
            if (finding.cause == story.front().cause && !finding.effect.empty()) {
                finding.explanation = finding.effect;
            }
            if (std::ranges::count(story, finding.advice, &Finding::advice) > 0) {
                finding.advice = {};
            }
            story.push_back(std::move(finding));
        }
    }
    return stories;
}

} // namespace cachestorm
