#include "core/analysis/findings/wording.h"

#include <map>

namespace cachestorm {
namespace {

/// Each takes the request, its node, the lease, when the key ended, who deleted it, and how long
/// the request worked.
Message sentenceOfLoss(Cause cause, bool stillWorking) {
    static const std::map<Cause, Message> sentences{
        {Cause::ShortLease, Message::tr("Request %1 on node %2 worked for %6, but its %3 lease ran "
                                        "out at %4, and no watchdog renewed it.")},
        {Cause::HolderHung, Message::tr("Request %1 on node %2 hung, and its %3 lease ran out at "
                                        "%4 while it still believed in it.")},
        {Cause::HolderPaused, Message::tr("Node %2 was paused, so nothing renewed the %3 lease of "
                                          "request %1, and it ran out at %4.")},
        {Cause::HolderPartitioned,
         Message::tr("Node %2 was cut off from Redis, so nothing renewed the %3 lease of request "
                     "%1, and it ran out at %4.")},
        {Cause::RenewalFailed, Message::tr("The watchdog of node %2 could not reach Redis, and the "
                                           "%3 lease of request %1 ran out at %4.")},
        {Cause::RenewalLate, Message::tr("The watchdog of node %2 did not renew in time, and the "
                                         "%3 lease of request %1 ran out at %4.")},
        {Cause::UncheckedDelete,
         Message::tr(
             "Request %5 deleted the lock at %4, when it belonged to request %1 on node %2.")},
        {Cause::LockEvicted, Message::tr("The lock of request %1 on node %2 was evicted from Redis "
                                         "at %4, before its lease ran out.")},
        {Cause::LockVanished, Message::tr("The lock of request %1 on node %2 had left Redis by %4, "
                                          "before its lease ran out, and no node removed it.")},
        {Cause::RedisDied,
         Message::tr("Redis died at %4, and the lock of request %1 on node %2 went with it.")},
        {Cause::LostInFailover, Message::tr("The primary died at %4, and the server that took over "
                                            "did not have the lock of request %1 on node %2.")},
        {Cause::QuorumLost, Message::tr("Servers died, and from %4 the lock of request %1 on node "
                                        "%2 was on fewer than three of Redlock's five.")},
    };
    return cause == Cause::ShortLease && stillWorking
               ? Message::tr("Request %1 on node %2 was still working when its %3 lease ran out at "
                             "%4, and no watchdog renewed it.")
               : sentences.at(cause);
}

/// Each takes the request, its node and the time.
Message sentenceOfDeadlock(Cause cause, const TroubleGroup& group, const Audits& audits) {
    const Acquisition& acquisition = group.acquisition;
    if (cause == Cause::MissingUnlock && acquisition.isLocal()) {
        return Message::tr(
            "Request %1 ended at %3 without unlocking, and a lock inside node %2 never expires.");
    }
    if (cause == Cause::NoLockTtl) {
        const bool stoppedBetween =
            std::ranges::any_of(audits.events.spans(), [&](const EventSpan& fault) {
                return fault.firedEvent.request == acquisition.request &&
                       fault.firedEvent.event.step == Step::LockSet;
            });
        if (stoppedBetween || audits.locks.sawSeparateExpire()) {
            return Message::tr("Request %1 on node %2 stopped at %3, between SETNX and EXPIRE, so "
                               "its lock never got a TTL.");
        }
        if (acquisition.crashedAt == group.at) {
            return Message::tr("Node %2 crashed at %3 while request %1 held the lock, which has no "
                               "TTL to free it.");
        }
    }
    static const std::map<Cause, Message> sentences{
        {Cause::NoLockTtl, Message::tr("Request %1 on node %2 stopped at %3 without unlocking, and "
                                       "its lock has no TTL to free it.")},
        {Cause::NotReentrant, Message::tr("At %3 request %1 on node %2 asked again for the lock "
                                          "that it held, and had to wait for itself.")},
        {Cause::MissingUnlock, Message::tr("Request %1 failed at %3 without unlocking, and the "
                                           "watchdog of node %2 keeps renewing its lock.")},
        {Cause::WrongThreadUnlock,
         Message::tr("Request %1 took the lock, but at %3 the rebuild thread unlocked under its "
                     "own id and was refused, so the watchdog of node %2 keeps renewing it.")},
        {Cause::HungInLocalLock,
         Message::tr("Request %1 hung at %3, and a lock inside node %2 never expires.")},
        {Cause::HungUnderWatchdog, Message::tr("Request %1 hung at %3, but the watchdog belongs to "
                                               "node %2 and keeps renewing its lock.")},
    };
    return sentences.at(cause);
}

Finding findingOfGroup(FindingKind kind, Cause cause, const TroubleGroup& group,
                       const Audits& audits) {
    const Acquisition& acquisition = group.acquisition;
    const LockSpan& span = group.span;
    Finding finding{.kind = kind,
                    .cause = cause,
                    .at = group.at,
                    .evidence = span.extent(),
                    .key = acquisition.key,
                    .requests = {acquisition.request},
                    .repeats = group.repeats};
    if (kind == FindingKind::Deadlock) {
        finding.title = Message::tr("A lock that cannot come free");
        finding.explanation = filled(audits, sentenceOfDeadlock(cause, group, audits),
                                     acquisition.request, acquisition.node, group.at);
        return finding;
    }
    finding.title = Message::tr("A lock was lost while its holder worked");
    finding.explanation = filled(audits, sentenceOfLoss(cause, span.believed.to == never),
                                 acquisition.request, acquisition.node, acquisition.lease,
                                 span.held.to, acquisition.deletedBy, span.believed.length());
    if (kind == FindingKind::Overlap) {
        const auto& [rival, node, together, reentered] = *acquisition.rival;
        finding.title = Message::tr("Two holders at once");
        finding.requests.push_back(rival);
        finding.explanation = filled(
            audits,
            Message::tr("%1 Request %2 on node %3 was granted the lock too, and for %4 both "
                        "believed that they held it."),
            finding.explanation, rival, node,
            std::max(std::min(together.to, audits.history.end()) - together.from, Duration{}));
    }
    return finding;
}

Finding findingOfWrongDeletes(const Audits& audits) {
    const auto& [mark, key, afterCheck, byLoser] = audits.locks.wrongDeletes().front();
    const auto& events = audits.history.locks();
    const auto firstTry = std::ranges::find(events, mark.request, &LockEvent::request);
    const Duration held = mark.at - firstTry->at;
    Finding finding{.kind = FindingKind::WrongDelete,
                    .at = mark.at,
                    .evidence = {mark.at - held, mark.at + (held / 2)},
                    .key = key,
                    .requests = {mark.request},
                    .repeats = audits.locks.wrongDeletes().size(),
                    .title = Message::tr("Somebody else's lock was deleted")};
    Message sentence = Message::tr("Request %1 on node %2 no longer held the lock, and its DEL at "
                                   "%3 removed another holder's.");
    if (mark.victim != RequestId::None) {
        finding.requests.push_back(mark.victim);
        sentence = afterCheck
                       ? Message::tr("Request %1 on node %2 lost the lock between its GET and its "
                                     "DEL, which at %3 removed the lock of request %4.")
                       : Message::tr("Request %1 on node %2 no longer held the lock, and its DEL "
                                     "at %3 removed the lock of request %4.");
    }
    return diagnosed(finding, {Cause::UncheckedDelete, filled(audits, sentence, mark.request,
                                                              mark.node, mark.at, mark.victim)});
}

} // namespace

void addLockFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [cause, group] : audits.locks.troubles()) {
        findings.push_back(findingOfGroup(cause.first, cause.second, group, audits));
    }
    if (!audits.locks.wrongDeletes().empty()) {
        findings.push_back(findingOfWrongDeletes(audits));
    }
}

Cause causeOfFirstLoss(const std::vector<Finding>& findings) {
    const Finding* first = nullptr;
    for (const Finding& finding : findings) {
        const bool lost =
            finding.kind == FindingKind::LockLost || finding.kind == FindingKind::Overlap;
        if (lost && (first == nullptr || finding.at < first->at)) {
            first = &finding;
        }
    }
    return first == nullptr ? Cause::LockVanished : first->cause;
}

} // namespace cachestorm
