#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

/// A lease cannot be made safe against these; only the store can turn the late holder away.
Diagnosis fenced(Message cause, const Settings& settings) {
    if (settings.strategy == StrategyKind::Counter) {
        return {std::move(cause),
                Message::tr("A longer lock.lease outlasts a short stop. Only a version check in "
                            "the database makes the write safe against any stop."),
                "lock.lease"};
    }
    if (settings.cache.guard != Guard::None) {
        return {std::move(cause),
                Message::tr("No lease is safe against this, but cache.guard already refuses an "
                            "outdated fill. A longer lock.lease makes it rarer."),
                "lock.lease"};
    }
    return {std::move(cause),
            Message::tr("No lease is safe against this. Set cache.guard = \"token\", so that the "
                        "late holder's fill is refused."),
            "cache.guard"};
}

Diagnosis diagnoseExpiry(LockTrouble trouble, const TroubleGroup& group, const Audits& audits) {
    const Claim& claim = group.claim;
    const Time ended = group.span.held.to;
    const Settings& settings = audits.faults.settingsAt(ended);
    const auto about = [&](const Message& sentence) {
        return filled(sentence, claim.request, claim.node, claim.lease, ended);
    };
    switch (trouble) {
    case LockTrouble::Paused:
        return fenced(about(Message::tr("Node %2 was paused, so nothing renewed the %3 lease of "
                                        "request %1, and it ran out at %4.")),
                      settings);
    case LockTrouble::Partitioned:
        return fenced(about(Message::tr("Node %2 was cut off from Redis, so nothing renewed the %3 "
                                        "lease of request %1, and it ran out at %4.")),
                      settings);
    case LockTrouble::RenewalFailed:
        return {
            about(Message::tr("The watchdog of node %2 could not reach Redis, and the %3 lease of "
                              "request %1 ran out at %4.")),
            Message::tr("Raise lock.lease above the longest outage that a holder should survive."),
            "lock.lease"};
    case LockTrouble::RenewalLate:
        return {about(Message::tr("The watchdog of node %2 did not renew in time, and the %3 lease "
                                  "of request %1 ran out at %4.")),
                Message::tr("Raise lock.lease, so that a third of it is far longer than a round "
                            "trip to Redis."),
                "lock.lease"};
    default:
        break;
    }
    if (claim.hungAt < ended && claim.hungForGood) {
        return {about(Message::tr("Request %1 on node %2 hung, and its %3 lease ran out at %4 "
                                  "while it still believed in it.")),
                Message::tr("This is what frees the lock for the others. Set cache.guard = "
                            "\"token\" in case a hung holder ever wakes."),
                "cache.guard"};
    }
    return {group.span.believed.to == never
                ? about(Message::tr("Request %1 on node %2 was still working when its %3 lease ran "
                                    "out at %4, and no watchdog renewed it."))
                : filled(about(Message::tr("Request %1 on node %2 worked for %5, but its %3 lease "
                                           "ran out at %4, and no watchdog renewed it.")),
                         group.span.believed.length()),
            Message::tr(
                "Set lock.watchdog = true, or raise lock.lease above the longest piece of work."),
            "lock.watchdog"};
}

Diagnosis diagnoseLoss(LockTrouble trouble, const TroubleGroup& group, const Audits& audits) {
    const Claim& claim = group.claim;
    const Settings& settings = audits.faults.settingsAt(group.span.held.to);
    const auto about = [&](const Message& sentence) {
        return filled(sentence, claim.request, claim.node, group.span.held.to);
    };
    switch (trouble) {
    case LockTrouble::DeletedByOther:
        return {filled(about(Message::tr("Request %4 deleted the lock at %3, when it belonged to "
                                         "request %1 on node %2.")),
                       claim.deletedBy),
                Message::tr(
                    "Set lock.release = \"lua\", which checks the owner and deletes in one step."),
                "lock.release"};
    case LockTrouble::Evicted:
        return fenced(about(Message::tr("The lock of request %1 on node %2 was evicted from Redis "
                                        "at %3, before its lease ran out.")),
                      settings);
    case LockTrouble::Vanished:
        return fenced(about(Message::tr("The lock of request %1 on node %2 had left Redis by %3, "
                                        "before its lease ran out, and no node removed it.")),
                      settings);
    case LockTrouble::ServerLost:
        break;
    default:
        return diagnoseExpiry(trouble, group, audits);
    }
    if (settings.lock.kind == LockKind::Redlock) {
        return fenced(about(Message::tr("Servers died, and from %3 the lock of request %1 on node "
                                        "%2 was on fewer than three of Redlock's five.")),
                      settings);
    }
    if (settings.redis.topology == Topology::Single) {
        return {about(Message::tr(
                    "Redis died at %3, and the lock of request %1 on node %2 went with it.")),
                Message::tr(
                    "Set lock.kind = \"redlock\", which survives the loss of two servers in five."),
                "lock.kind"};
    }
    const Message cause = about(Message::tr("The primary died at %3, and the server that took over "
                                            "did not have the lock of request %1 on node %2."));
    if (settings.lock.replicaAck) {
        return fenced(cause, settings);
    }
    return {cause,
            Message::tr(
                "Set lock.replica_ack = true, so that a grant counts only once a replica has it."),
            "lock.replica_ack"};
}

Diagnosis diagnoseMissingTtl(const TroubleGroup& group, const Settings& settings) {
    const Claim& claim = group.claim;
    const auto about = [&](const Message& sentence) {
        return filled(sentence, claim.request, claim.node, group.at);
    };
    Message cause = about(Message::tr("Request %1 on node %2 stopped at %3 without unlocking, and "
                                      "its lock has no TTL to free it."));
    if (settings.lock.acquire == LockAcquire::TwoStep) {
        cause = about(Message::tr("Request %1 on node %2 stopped at %3, between SETNX and EXPIRE, "
                                  "so its lock never got a TTL."));
    } else if (claim.crashedAt == group.at) {
        cause = about(Message::tr(
            "Node %2 crashed at %3 while request %1 held the lock, which has no TTL to free it."));
    }
    return {cause,
            Message::tr("Set lock.acquire = \"atomic\": SET with NX and PX takes the lock and sets "
                        "its TTL in one command."),
            "lock.acquire"};
}

Diagnosis diagnoseDeadlock(LockTrouble trouble, const TroubleGroup& group, const Audits& audits) {
    const Claim& claim = group.claim;
    const Settings& settings = audits.faults.settingsAt(group.at);
    const auto about = [&](const Message& sentence) {
        return filled(sentence, claim.request, claim.node, group.at);
    };
    const Message useFinally =
        Message::tr("Set lock.release_on_error = true: unlock in a finally block.");
    switch (trouble) {
    case LockTrouble::NoTtl:
        return diagnoseMissingTtl(group, settings);
    case LockTrouble::BlockedSelf:
        return {about(Message::tr("At %3 request %1 on node %2 asked again for the lock that it "
                                  "held, and had to wait for itself.")),
                Message::tr("Set lock.kind = \"redisson\", whose lock is re-entrant."),
                "lock.kind"};
    case LockTrouble::LocalKept:
        if (claim.abandoned) {
            return {about(Message::tr("Request %1 ended at %3 without unlocking, and a lock inside "
                                      "node %2 never expires.")),
                    useFinally, "lock.release_on_error"};
        }
        return {
            about(Message::tr("Request %1 hung at %3, and a lock inside node %2 never expires.")),
            Message::tr(
                "Put a timeout on the work, or choose a lock.kind with a lease and no watchdog."),
            "lock.kind"};
    case LockTrouble::RenewedHung:
        return {
            about(Message::tr("Request %1 hung at %3, but the watchdog belongs to node %2 and "
                              "keeps renewing its lock.")),
            Message::tr(
                "Put a timeout on the work, or set lock.watchdog = false so that the lease ends."),
            "lock.watchdog"};
    default:
        break;
    }
    if (!settings.lock.handoff && settings.strategy == StrategyKind::Logical) {
        return {about(Message::tr(
                    "Request %1 took the lock, but at %3 the rebuild thread unlocked under its own "
                    "id and was refused, so the watchdog of node %2 keeps renewing it.")),
                Message::tr("Set lock.handoff = true, so that the rebuild thread unlocks with the "
                            "id of the thread that locked."),
                "lock.handoff"};
    }
    return {about(Message::tr("Request %1 failed at %3 without unlocking, and the watchdog of node "
                              "%2 keeps renewing its lock.")),
            useFinally, "lock.release_on_error"};
}

Finding findingOfGroup(FindingKind kind, LockTrouble trouble, const TroubleGroup& group,
                       const Audits& audits) {
    const Claim& claim = group.claim;
    Finding finding{.kind = kind,
                    .at = group.at,
                    .evidence = group.span.extent(),
                    .key = claim.key,
                    .requests = {claim.request},
                    .repeats = group.repeats};
    if (kind == FindingKind::Deadlock) {
        finding.title = Message::tr("A lock that cannot come free");
        return diagnosed(finding, diagnoseDeadlock(trouble, group, audits));
    }
    Diagnosis diagnosis = diagnoseLoss(trouble, group, audits);
    if (kind == FindingKind::LockLost) {
        finding.title = Message::tr("A lock was lost while its holder worked");
        return diagnosed(finding, diagnosis);
    }
    const auto& [rival, node, together] = *claim.rival;
    finding.title = Message::tr("Two holders at once");
    finding.requests.push_back(rival);
    diagnosis.cause =
        filled(Message::tr("%1 Request %2 on node %3 was granted the lock too, and for %4 both "
                           "believed that they held it."),
               diagnosis.cause, rival, node,
               std::max(std::min(together.to, audits.history.end()) - together.from, Duration{}));
    return diagnosed(finding, diagnosis);
}

Finding findingOfWrongDeletes(const Audits& audits) {
    const auto& [mark, key] = audits.locks.wrongDeletes().front();
    const Settings& settings = audits.faults.settingsAt(mark.at);
    const Duration around = std::min(settings.lock.lease, mark.at);
    Finding finding{.kind = FindingKind::WrongDelete,
                    .at = mark.at,
                    .evidence = {mark.at - around, mark.at + (around / 2)},
                    .key = key,
                    .requests = {mark.request},
                    .repeats = audits.locks.wrongDeletes().size(),
                    .title = Message::tr("Somebody else's lock was deleted")};
    Message cause = Message::tr("Request %1 on node %2 no longer held the lock, and its DEL at %3 "
                                "removed another holder's.");
    if (mark.victim != RequestId::None) {
        finding.requests.push_back(mark.victim);
        cause = settings.lock.release == LockRelease::GetDel
                    ? Message::tr("Request %1 on node %2 lost the lock between its GET and its "
                                  "DEL, which at %3 removed the lock of request %4.")
                    : Message::tr("Request %1 on node %2 no longer held the lock, and its DEL at "
                                  "%3 removed the lock of request %4.");
    }
    return diagnosed(
        finding,
        {filled(cause, mark.request, mark.node, mark.at, mark.victim),
         Message::tr("Set lock.release = \"lua\", which checks the owner and deletes in one step."),
         "lock.release"});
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

Diagnosis becauseOfLostLock(Message cause, const std::vector<Finding>& findings) {
    const Finding* first = nullptr;
    for (const Finding& finding : findings) {
        const bool lost =
            finding.kind == FindingKind::LockLost || finding.kind == FindingKind::Overlap;
        if (lost && (first == nullptr || finding.at < first->at)) {
            first = &finding;
        }
    }
    if (first == nullptr) {
        return {std::move(cause),
                Message::tr("Keep the lock until the work is done: set lock.watchdog = true."),
                "lock.watchdog"};
    }
    return {std::move(cause), first->fix, first->setting};
}

} // namespace cachestorm
