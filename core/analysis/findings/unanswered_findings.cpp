#include "core/analysis/findings/wording.h"

namespace cachestorm {

namespace {

Finding findingOfUnanswered(const UnansweredAudit::Group& group, const Audits& audits) {
    Message title = Message::tr("Requests were turned away or failed");
    Message effect = Message::tr("Between %3 and %4, requests turned away: %1, and failed: %2.");
    if (group.failed == 0) {
        title = Message::tr("Requests were turned away");
        effect = Message::tr("Between %3 and %4, requests turned away: %1 of the run's %5.");
    } else if (group.degraded == 0) {
        title = Message::tr("Requests failed");
        effect = Message::tr("Between %3 and %4, requests that failed: %2 of the run's %5.");
    }
    const std::uint64_t requests = audits.history.sum(Counter::Requests);
    if (formatDuration(group.ended.from) == formatDuration(group.ended.to) &&
        (group.failed == 0 || group.degraded == 0)) {
        effect = group.failed == 0
                     ? Message::tr("At %3, requests turned away: %1 of the run's %5.")
                     : Message::tr("At %3, requests that failed: %2 of the run's %5.");
    }
    Finding finding{
        .kind = FindingKind::Unanswered,
        .at = group.ended.from,
        .evidence = {std::min(group.arrived, group.root.since), group.ended.to + bucketLength},
        .key = group.root.key,
        .count = group.degraded + group.failed,
        .lasted = group.longestFault,
        .title = title,
        .effect = filled(audits, effect, group.degraded, group.failed, group.ended.from,
                         group.ended.to, requests)};
    const std::uint64_t retries = audits.history.sum(Counter::Retries, finding.evidence);
    if (retries > 0) {
        finding.effect =
            inTurn(finding.effect,
                   filled(audits,
                          Message::tr("Callers' retries in that time, each of them more load: %1."),
                          retries));
    }
    if (group.firstRequest != RequestId::None) {
        finding.requests = {group.firstRequest};
    }
    return withRoot(finding, group.root, audits);
}

/// From the first to the last window in which a request was degraded or failed.
TimeRange rangeOfErrors(const History& history) {
    const auto errorsBefore = [&](std::size_t window) {
        const TimeRange range{Time{}, startOfPeriod(window, windowLength)};
        return history.sum(Counter::Degraded, range) + history.sum(Counter::Failed, range);
    };
    const std::size_t last = firstPeriodFrom(history.end(), windowLength) + 1;
    const auto windows = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(last + 1));
    const auto reaching = [&](std::uint64_t errors) {
        return startOfPeriod(*std::ranges::lower_bound(windows, errors, {}, errorsBefore),
                             windowLength);
    };
    return {reaching(1) - windowLength, std::min(reaching(errorsBefore(last)), history.end())};
}

} // namespace

void addUnanswered(const Audits& audits, bool live, std::vector<Finding>& findings) {
    UnansweredAudit::Group rest{.root = {.cause = Cause::NotRecorded},
                                .degraded = audits.history.sum(Counter::Degraded),
                                .failed = audits.history.sum(Counter::Failed)};
    for (const auto& [cause, group] : audits.unanswered.groups()) {
        findings.push_back(findingOfUnanswered(group, audits));
        rest.degraded -= std::min(rest.degraded, group.degraded);
        rest.failed -= std::min(rest.failed, group.failed);
    }
    if (!live && rest.degraded + rest.failed > 0) {
        rest.ended = rangeOfErrors(audits.history);
        rest.arrived = rest.root.since = rest.ended.from;
        findings.push_back(findingOfUnanswered(rest, audits));
    }
}

} // namespace cachestorm
