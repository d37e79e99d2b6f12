#include "core/analysis/findings/wording.h"

#include <numeric>

namespace cachestorm {

namespace {

bool isOneOf(Cause cause, std::initializer_list<Cause> causes) {
    return std::ranges::count(causes, cause) > 0;
}

bool overloadsDatabase(const Finding& finding) {
    return finding.kind == FindingKind::Stampede || finding.kind == FindingKind::Avalanche ||
           finding.kind == FindingKind::Penetration;
}

/// Whether the first is a usual result of the second, should they happen at the same time.
bool resultsFrom(const Finding& effect, const Finding& source) {
    using enum Cause;
    if (source.cause == DatabaseThrashing) {
        return isOneOf(effect.cause,
                       {BreakerOpen, ErrorRemembered, ThreadsLoading, ThreadsWaiting, PoolExhausted,
                        QueryTimedOut, LoadFailing, SlowLoad, ShortWait});
    }
    if (isOneOf(effect.cause, {BreakerOpen, ErrorRemembered, MissingUnlock})) {
        return isOneOf(source.cause, {LoadFailing, QueryTimedOut, PoolExhausted});
    }
    if (isOneOf(effect.cause, {ThreadsLoading, LockContended, SlowLoad}) &&
        isOneOf(source.cause, {PoolExhausted, QueryTimedOut})) {
        return true;
    }
    if (isOneOf(effect.cause, {ThreadsLoading, PoolExhausted, QueryTimedOut, LimiterRefused,
                               DatabaseThrashing})) {
        return overloadsDatabase(source);
    }
    if (effect.cause == ThreadsWaiting) {
        return source.atLock || source.kind == FindingKind::Deadlock ||
               (overloadsDatabase(source) && source.cause != NoLock);
    }
    if (effect.cause == ThreadsBusy) {
        return isOneOf(source.cause, {NodePartitioned, NodePaused, RedisUnavailable, SlowRedis});
    }
    return (effect.cause == LoadFailing && source.cause == QueryTimedOut) ||
           (effect.cause == ThreadReentered && source.cause == WrongThreadUnlock) ||
           (effect.cause == NoLiveNode && source.cause == NodeCrashed) ||
           (effect.cause == RedisCameBackEmpty && source.cause == RedisUnavailable) ||
           (effect.cause == RedisDied && source.cause == RedisUnavailable);
}

/// Whether its first request is to blame, rather than one of many.
bool hasCulprit(const Finding& finding) {
    using enum Cause;
    return !finding.requests.empty() &&
           (concernsLock(finding.kind) ||
            isOneOf(finding.cause,
                    {HolderCrashed, HolderPaused, HolderPartitioned, HolderHung, NodeCrashed,
                     NodePaused, NodePartitioned, RequestHung, OwnerlessLock, LateFill}));
}

bool isOneIncident(const Finding& one, const Finding& other) {
    if (!isHarm(one.kind) || !isHarm(other.kind)) {
        return false;
    }
    const bool together =
        one.evidence.from <= other.evidence.to && other.evidence.from <= one.evidence.to;
    return one.cause == other.cause || (together && resultsFrom(one, other)) ||
           (hasCulprit(one) && hasCulprit(other) && one.requests[0] == other.requests[0]);
}

/// The lowest heads a story.
auto distanceFromRoot(const Finding& finding, const std::vector<Finding>& findings) {
    const bool results = std::ranges::any_of(findings, [&](const Finding& other) {
        return other.cause != finding.cause && resultsFrom(finding, other) &&
               isOneIncident(finding, other);
    });
    const bool sideEffect = isOneOf(finding.cause, {Cause::NodeCrashed, Cause::RequestHung,
                                                    Cause::UncheckedDelete, Cause::LateFill});
    const bool ofLock =
        finding.kind == FindingKind::LockLost || finding.kind == FindingKind::Deadlock;
    return std::tuple(results, sideEffect, !ofLock, !overloadsDatabase(finding), finding.at);
}

} // namespace

void linkStories(std::vector<Finding>& findings) {
    std::vector<std::size_t> story(findings.size());
    std::iota(story.begin(), story.end(), 0);
    for (std::size_t one = 0; one < findings.size(); ++one) {
        for (std::size_t other = 0; other < findings.size(); ++other) {
            if (story[one] == story[other] || !isOneIncident(findings[one], findings[other])) {
                continue;
            }
            std::size_t head = story[one];
            std::size_t joining = story[other];
            if (std::pair(distanceFromRoot(findings[joining], findings), joining) <
                std::pair(distanceFromRoot(findings[head], findings), head)) {
                std::swap(head, joining);
            }
            std::ranges::replace(story, joining, head);
        }
    }
    for (std::size_t i = 0; i < findings.size(); ++i) {
        findings[i].follows = story[i] == i ? std::nullopt : std::optional(story[i]);
    }
}

} // namespace cachestorm
