#include "core/analysis/audits/faults.h"
#include "core/analysis/findings/wording.h"

#include <map>

namespace cachestorm {
namespace {

/// Each takes the request, its node, the lease, when the key ended, who deleted it, how long
/// the request worked, the length of the fault, and how long its work was queued.
Message sentenceOfLoss(Cause cause, bool stillWorking) {
    static const std::map<Cause, Message> sentences{
        {Cause::ShortLease, Message::tr("Request %1 on node %2 worked for %6, but its %3 lease ran "
                                        "out at %4, and no watchdog renewed it.")},
        {Cause::RebuildQueued, Message::tr("The rebuild of request %1 waited %8 for a rebuild "
                                           "thread on node %2, and its %3 lease ran out at %4.")},
        {Cause::HolderHung, Message::tr("Request %1 on node %2 hung %7, and its %3 lease ran out "
                                        "at %4 while it still believed in it.")},
        {Cause::HolderPaused, Message::tr("Node %2 was paused %7, so nothing renewed the %3 lease "
                                          "of request %1, and it ran out at %4.")},
        {Cause::HolderPartitioned,
         Message::tr("Node %2 was cut off from Redis %7, so nothing renewed the %3 lease of "
                     "request %1, and it ran out at %4.")},
        {Cause::RenewalFailed, Message::tr("The watchdog of node %2 could not reach Redis, and the "
                                           "%3 lease of request %1 ran out at %4.")},
        {Cause::RenewalLate, Message::tr("The watchdog of node %2 did not renew in time, and the "
                                         "%3 lease of request %1 ran out at %4.")},
        {Cause::UncheckedDelete,
         Message::tr(
             "Request %5 deleted the lock at %4, when it belonged to request %1 on node %2.")},
        {Cause::LoserUnlocked,
         Message::tr("Request %5 had been refused the lock but unlocked all the same, and at %4 "
                     "that deleted the lock of request %1 on node %2.")},
        {Cause::ThreadReentered,
         Message::tr("The lock of request %1 belongs to its thread on node %2, which took another "
                     "request while the rebuild went on.")},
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
    if (cause == Cause::MissingUnlock) {
        return Message::tr("Request %1 failed at %3 without unlocking, and the watchdog of node %2 "
                           "keeps renewing its lock.");
    }
    if (cause == Cause::WrongThreadUnlock && !acquisition.isLocal()) {
        return Message::tr(
            "Request %1 took the lock, but at %3 the rebuild thread unlocked under its own id and "
            "was refused, so the watchdog of node %2 keeps renewing it.");
    }
    return explainRoot({cause, acquisition.key, acquisition.request, acquisition.node, group.at},
                       audits);
}

/// Of the fault that stopped the holder; zero if none did.
Duration lengthOfStop(Cause cause, const TroubleGroup& group, const Audits& audits) {
    static const std::map<Cause, EventKind> faults{
        {Cause::HolderHung, EventKind::Hang},
        {Cause::HolderPaused, EventKind::Pause},
        {Cause::HolderPartitioned, EventKind::Partition}};
    const auto kind = faults.find(cause);
    const EventSpan* fault =
        kind == faults.end()
            ? nullptr
            : audits.events.find(kind->second, group.acquisition.node,
                                 {group.acquisition.storedKeys[0].asked, group.span.held.to});
    return fault == nullptr ? Duration{} : blameFault(cause, *fault).lasted;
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
                    .repeats = group.repeats,
                    .lasted = group.longest};
    if (kind == FindingKind::Deadlock) {
        finding.title = Message::tr("A lock that cannot come free");
        finding.explanation = filled(audits, sentenceOfDeadlock(cause, group, audits),
                                     acquisition.request, acquisition.node, group.at);
        return finding;
    }
    const Duration stop = lengthOfStop(cause, group, audits);
    const auto [queuedAt, takenUp] = acquisition.queued;
    finding.lasted = std::max(finding.lasted, stop);
    finding.title = Message::tr("A lock was lost while its holder worked");
    finding.explanation =
        filled(audits, sentenceOfLoss(cause, span.believed.to == never), acquisition.request,
               acquisition.node, acquisition.lease, span.held.to, acquisition.deletedBy,
               span.believed.length(), lengthOfFault(stop),
               std::min(takenUp, audits.history.end()) - std::min(queuedAt, audits.history.end()));
    if (kind == FindingKind::Overlap) {
        const auto& [rival, node, together, reentered] = *acquisition.rival;
        finding.title = Message::tr("Two holders at once");
        finding.requests.push_back(rival);
        finding.effect = filled(
            audits,
            Message::tr("Request %1 on node %2 was granted the lock too, and for %3 both believed "
                        "that they held it."),
            rival, node,
            std::max(std::min(together.to, audits.history.end()) - together.from, Duration{}));
        finding.explanation = inTurn(finding.explanation, finding.effect);
    }
    return finding;
}

Finding findingOfWrongDeletes(const WrongDelete& first, const Audits& audits) {
    const auto& [mark, key, afterCheck, byLoser] = first;
    const auto& events = audits.history.locks();
    const auto firstTry = std::ranges::find(events, mark.request, &LockEvent::request);
    // A refusal leaves no event, so a loser's first is its delete.
    const Duration held = byLoser ? std::chrono::milliseconds(100) : mark.at - firstTry->at;
    Finding finding{.kind = FindingKind::WrongDelete,
                    .at = mark.at,
                    .evidence = {mark.at - held, mark.at + (held / 2)},
                    .key = key,
                    .requests = {mark.request},
                    .repeats = static_cast<std::uint64_t>(std::ranges::count(
                        audits.locks.wrongDeletes(), byLoser, &WrongDelete::byLoser)),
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
    if (byLoser) {
        sentence =
            Message::tr("Request %1 on node %2 had been refused the lock, but its finally block "
                        "unlocked all the same, and at %3 that DEL removed the holder's lock.");
    }
    return diagnosed(finding,
                     {byLoser ? Cause::LoserUnlocked : Cause::UncheckedDelete,
                      filled(audits, sentence, mark.request, mark.node, mark.at, mark.victim)});
}

} // namespace

void addLockFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [cause, group] : audits.locks.troubles()) {
        findings.push_back(findingOfGroup(cause.first, cause.second, group, audits));
    }
    const std::vector<WrongDelete>& wrong = audits.locks.wrongDeletes();
    for (const bool byLoser : {false, true}) {
        if (const auto first = std::ranges::find(wrong, byLoser, &WrongDelete::byLoser);
            first != wrong.end()) {
            findings.push_back(findingOfWrongDeletes(*first, audits));
        }
    }
}

Finding afterLoss(Finding finding, const std::vector<Finding>& findings) {
    const Finding* nearest = nullptr;
    const auto distance = [&](const Finding& loss) {
        return std::tuple(loss.at > finding.evidence.to, loss.key != finding.key, loss.at);
    };
    for (const Finding& loss : findings) {
        if (loss.kind == FindingKind::LockLost &&
            (nearest == nullptr || distance(loss) < distance(*nearest))) {
            nearest = &loss;
        }
    }
    finding.cause = nearest == nullptr ? Cause::LockVanished : nearest->cause;
    finding.lasted = nearest == nullptr ? Duration{} : nearest->lasted;
    finding.explanation =
        inTurn(nearest == nullptr ? Message() : nearest->explanation, finding.effect);
    return finding;
}

} // namespace cachestorm
