#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

constexpr Duration tolerableLag = std::chrono::milliseconds(20);
constexpr Duration disturbingStall = std::chrono::milliseconds(100);

void addDisturbance(const Audits& audits, std::vector<Finding>& findings) {
    const History& history = audits.history;
    Finding finding{.kind = FindingKind::Disturbed,
                    .cause = Cause::MachineLagged,
                    .repeats = 0,
                    .title = Message::tr("The machine lagged, so the timings cannot be trusted")};
    for (const Change& change : history.changes()) {
        const bool stalled =
            change.kind == ChangeKind::LoopStalled && change.length >= disturbingStall;
        if ((stalled || change.kind == ChangeKind::LoadShed) && finding.repeats++ == 0) {
            finding.at = std::max(change.at - change.length, Time{});
            finding.evidence = {finding.at, change.at};
            finding.explanation =
                filled(audits,
                       stalled ? Message::tr("At %1 the event loop stood still for %2.")
                               : Message::tr("At %1 the generator had fallen so far "
                                             "behind that it skipped %2 of arrivals."),
                       finding.at, change.length);
        }
    }
    if (finding.repeats == 0) {
        const Duration lag = history.timings(Timing::Lag).quantile(0.99);
        if (lag <= tolerableLag) {
            return;
        }
        // The first window with a late start, by bisection.
        std::size_t first = 0;
        for (std::size_t last = firstPeriodFrom(history.end(), windowLength); first < last;) {
            const std::size_t middle = (first + last) / 2;
            if (history.timings(Timing::Lag, {Time{}, startOfPeriod(middle + 1, windowLength)})
                    .max() > tolerableLag) {
                last = middle;
            } else {
                first = middle + 1;
            }
        }
        finding.at = startOfPeriod(first, windowLength);
        finding.evidence = {finding.at - lag, finding.at + windowLength};
        finding.repeats = 1;
        finding.explanation = filled(
            audits,
            Message::tr(
                "One request in a hundred was started %1 or more after its planned arrival."),
            lag);
    }
    findings.push_back(finding);
}

} // namespace

std::vector<Finding> findingsOf(const Audits& audits, bool live) {
    std::vector<Finding> findings;
    addLockFindings(audits, findings);
    addLoadFindings(audits, findings);
    addAvalanches(audits, findings);
    addJamFindings(audits, findings);
    addUnanswered(audits, live, findings);
    addDataFindings(audits, findings);
    addDisturbance(audits, findings);
    for (Finding& finding : findings) {
        auto& [from, to] = finding.evidence;
        from = std::max(from, Time{});
        to = std::max(std::min(to, audits.history.end()), from + bucketLength);
    }
    std::ranges::stable_sort(findings, {}, &Finding::at);
    return findings;
}

void addUntested(const Audits& audits, const std::vector<Event>& unfired,
                 std::vector<Finding>& findings) {
    const Time end = audits.history.end();
    for (const Event& event : unfired) {
        const Time at = std::min(event.at, std::max(end - bucketLength, Time{}));
        Diagnosis diagnosis{
            Cause::AfterTheEnd,
            filled(audits, Message::tr("\"%1\" was due at %2, but the run had ended at %3."),
                   describe(event), event.at, end)};
        if (event.at < end) {
            diagnosis = {
                Cause::StepNotReached,
                event.step
                    ? filled(audits,
                             Message::tr("From %2 on, \"%1\" waited for a request to reach the "
                                         "step \"%3\", and none did."),
                             describe(event), event.at, nameOf(*event.step))
                    : filled(audits,
                             Message::tr("From %2 on, \"%1\" waited for a request, and none came."),
                             describe(event), event.at)};
        }
        findings.insert(
            std::ranges::upper_bound(findings, at, {}, &Finding::at),
            diagnosed({.kind = FindingKind::NotTested,
                       .at = at,
                       .evidence = {at, std::max(end, at + bucketLength)},
                       .title = Message::tr("An event never fired, so the run did not test it")},
                      diagnosis));
    }
}

} // namespace cachestorm
