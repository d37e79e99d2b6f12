#include "core/analysis/findings/wording.h"

namespace cachestorm {

namespace {

/// Fewer queries for ids with no row are everyday traffic.
constexpr std::uint64_t manyAbsentIds = 20;

Message titleOfPenetration() {
    return Message::tr("Penetration: ids with no row reached the database");
}

Message explainUnlocked(const LoadAudit::Reload& reload, const Audits& audits) {
    if (reload.failed && !reload.succeeded) {
        return Message::tr("Requests that missed did not wait for the load under way, and as the "
                           "loads failed, nothing was cached to end it.");
    }
    const bool merged = audits.history.sum(Counter::Waited) > 0 && audits.locks.acquired({}) == 0;
    return merged ? Message::tr(
                        "Misses are merged only within a node, so every node loaded for itself.")
                  : Message::tr("Requests that missed did not wait for the load under way.");
}

Finding diagnoseStampede(Finding finding, Excess excess, const LoadAudit::ExcessGroup& group,
                         const Audits& audits, const std::vector<Finding>& findings) {
    const auto because = [&](Cause cause, const Message& reason) {
        return diagnosed(finding, {cause, inTurn(reason, finding.effect)});
    };
    switch (excess) {
    case Excess::RedisError:
        finding.effect =
            inTurn(Message::tr("Requests that could not use Redis went straight to the database."),
                   finding.effect);
        return withRoot(finding, group.root, audits);
    case Excess::LockWaitEnded:
        finding.effect = inTurn(Message::tr("Waiters gave up on the lock and queried without it."),
                                finding.effect);
        return withRoot(finding, group.root, audits);
    case Excess::LocalLock:
        return because(
            Cause::LocalLock,
            Message::tr("A lock inside the process lets one request through on every node."));
    case Excess::LockLost:
        finding.effect = inTurn(
            Message::tr(
                "The lock ended while its holder was loading, so the next holder loaded too."),
            finding.effect);
        return afterLoss(finding, findings);
    case Excess::ThreadReentered:
        return because(
            Cause::ThreadReentered,
            Message::tr("The lock belongs to the thread that took it. That thread went on to serve "
                        "other requests, which entered the lock again and loaded too."));
    case Excess::NoDoubleCheck:
        return because(
            Cause::NoDoubleCheck,
            Message::tr(
                "Waiters took the lock in turn and queried without looking at the cache again."));
    case Excess::FillAfterUnlock:
        return because(
            Cause::StoreAfterUnlock,
            Message::tr(
                "The holder unlocked before it filled the cache, so the next holder missed too."));
    case Excess::AbsentId:
    case Excess::WithoutLock:
        break;
    }
    return because(Cause::NoLock, explainUnlocked(group.first, audits));
}

Finding findingOfReloads(const LoadAudit::ExcessGroup& group) {
    const LoadAudit::Reload& reload = group.first;
    return {.kind = FindingKind::Stampede,
            .at = reload.during.from,
            .evidence = reload.during,
            .key = reload.key,
            .requests = reload.requests,
            .repeats = group.reloads,
            .count = group.queries,
            .title = Message::tr("A stampede on the database")};
}

void addRepeatedAbsentIds(const LoadAudit::ExcessGroup& group, const Audits& audits,
                          std::vector<Finding>& findings) {
    // Once markers are stored, the id stops reaching the database.
    if (const auto& totals = audits.loads.totals();
        totals.nullMarkers > 0 || totals.newAbsentIds == 0) {
        return;
    }
    Finding finding = findingOfReloads(group);
    finding.kind = FindingKind::Penetration;
    finding.title = titleOfPenetration();
    const Message sentence =
        group.reloads > 1
            ? Message::tr("Id %2 has no row, so there was nothing to cache and it was queried %1 "
                          "times. Such ids took %3 queries in all.")
            : Message::tr(
                  "Id %2 has no row, so there was nothing to cache and it was queried %1 times.");
    findings.push_back(
        diagnosed(finding, {Cause::NoNullMarker, filled(audits, sentence, group.first.queries,
                                                        finding.key, group.queries)}));
}

void addEndlessAbsentIds(const Audits& audits, std::vector<Finding>& findings) {
    const LoadAudit::Totals& totals = audits.loads.totals();
    // Markers would end it if the ids came round again, and a Bloom filter answers most of them.
    const bool endless = 10 * totals.newAbsentIds > 7 * audits.history.sum(Counter::NotFound);
    if (totals.newAbsentIds < manyAbsentIds || !endless) {
        return;
    }
    findings.push_back(diagnosed(
        {.kind = FindingKind::Penetration,
         .at = totals.absentDuring.from,
         .evidence = totals.absentDuring,
         .count = totals.newAbsentIds,
         .title = titleOfPenetration()},
        {Cause::EndlessAbsentIds,
         filled(audits,
                Message::tr(
                    "%1 queries found no row, each for a new id, which no null marker can stop."),
                totals.newAbsentIds)}));
}

} // namespace

void addLoadFindings(const Audits& audits, std::vector<Finding>& findings) {
    const bool manyWentRound = audits.loads.misses().bypass().keys.size() >= MissAudit::manyKeys;
    for (const auto& [place, group] : audits.loads.excesses()) {
        const Excess excess = place.first;
        if (excess == Excess::AbsentId) {
            addRepeatedAbsentIds(group, audits, findings);
            continue;
        }
        if ((excess == Excess::LockLost && audits.locks.lost({}) == 0) ||
            (excess == Excess::RedisError && manyWentRound)) {
            continue;
        }
        Finding finding = findingOfReloads(group);
        const Message tally =
            group.reloads > 1
                ? Message::tr(
                      "Key %2 took %1 queries where one would do, and all %4 such reloads took %3.")
                : Message::tr("Key %2 took %1 queries where one would do.");
        // One that shares its reload with another cause leaves the needed query to that one.
        finding.effect = filled(audits, tally, std::max<std::uint64_t>(group.first.queries, 2),
                                finding.key, group.queries, group.reloads);
        findings.push_back(diagnoseStampede(finding, excess, group, audits, findings));
    }
    addEndlessAbsentIds(audits, findings);
}

} // namespace cachestorm
