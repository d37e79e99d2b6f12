#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

/// Fewer queries for ids with no row, or fewer keys loading at once, are everyday traffic.
constexpr std::uint64_t manyAbsentIds = 100;
constexpr std::uint32_t manyKeys = 50;

Diagnosis diagnoseUnlocked(const LoadAudit::Reload& reload, const Audits& audits) {
    if (reload.failed && !reload.succeeded) {
        return {Cause::LoadFailing,
                Message::tr("The queries for key %2 failed or timed out, so nothing was cached and "
                            "each request tried again: %1 queries.")};
    }
    const bool merged = audits.history.sum(Counter::Waited) > 0 && audits.locks.acquired({}) == 0;
    return {Cause::NoLock, merged
                               ? Message::tr("Misses are merged only within a node, so every node "
                                             "loaded key %2: %1 queries where one would do.")
                               : Message::tr("Requests that missed key %2 did not wait for the "
                                             "load under way: %1 queries where one would do.")};
}

/// The sentence takes the number of queries, then the key.
Diagnosis diagnoseExcess(Excess excess, const LoadAudit::Reload& reload, const Audits& audits,
                         const std::vector<Finding>& findings) {
    switch (excess) {
    case Excess::RedisError:
        return {Cause::RedisUnavailable,
                Message::tr("Requests that could not use Redis went straight to the database: %1 "
                            "queries for key %2.")};
    case Excess::LockWaitEnded:
        return {Cause::LockWaitEnded,
                Message::tr("Waiters gave up on the lock and went to the database without it: %1 "
                            "queries for key %2, where one would do.")};
    case Excess::LocalLock:
        return {Cause::LocalLock,
                Message::tr("A lock inside the process lets one request through on every node: %1 "
                            "queries for key %2, where one would do.")};
    case Excess::LockLost:
        return {causeOfFirstLoss(findings),
                Message::tr("The lock ended while its holder was loading, so the next holder "
                            "loaded too: %1 queries for key %2, where one would do.")};
    case Excess::NoDoubleCheck:
        return {Cause::NoDoubleCheck,
                Message::tr("Waiters took the lock in turn and queried without looking at the "
                            "cache again: %1 queries for key %2, where one would do.")};
    case Excess::FillAfterUnlock:
        return {Cause::StoreAfterUnlock,
                Message::tr("The holder unlocked before it filled the cache, so the next holder "
                            "missed too: %1 queries for key %2, where one would do.")};
    case Excess::AbsentId:
        if (audits.loads.totals().nullMarkers == 0) {
            return {Cause::NoNullMarker, Message::tr("Id %2 has no row, so there was nothing to "
                                                     "cache and it was queried %1 times.")};
        }
        break;
    case Excess::WithoutLock:
        break;
    }
    return diagnoseUnlocked(reload, audits);
}

void addAbsentIds(const Audits& audits, std::vector<Finding>& findings) {
    const LoadAudit::Totals& totals = audits.loads.totals();
    // Markers would end it if the ids came round again, and a Bloom filter answers most of them.
    const bool endless = 10 * totals.newAbsentIds > 7 * audits.history.sum(Counter::NotFound);
    if (totals.newAbsentIds < manyAbsentIds || !endless) {
        return;
    }
    findings.push_back(diagnosed(
        {.kind = FindingKind::Stampede,
         .at = totals.absentDuring.from,
         .evidence = totals.absentDuring,
         .title = Message::tr("Ids with no row reached the database")},
        {Cause::EndlessAbsentIds,
         filled(audits,
                Message::tr(
                    "%1 queries found no row, each for a new id, which no null marker can stop."),
                totals.newAbsentIds)}));
}

void addAvalanche(const Audits& audits, std::vector<Finding>& findings) {
    const LoadAudit::Totals& totals = audits.loads.totals();
    if (totals.peakKeys < manyKeys) {
        return;
    }
    const Duration rise = 3 * totals.longestQuery;
    const auto followed = [&](Time expiry) {
        const Duration since = totals.peakKeysAt - expiry;
        return since >= Duration{} && since <= rise &&
               4 * audits.history.peak(Gauge::DbInFlight,
                                       {expiry - since - bucketLength, expiry - windowLength}) <
                   totals.peakKeys;
    };
    const auto add = [&](Time expiry, Cause cause, const Message& sentence) {
        findings.push_back(diagnosed({.kind = FindingKind::Stampede,
                                      .at = expiry,
                                      .evidence = {expiry, totals.peakKeysAt + rise},
                                      .title = Message::tr("Many keys expired together")},
                                     {cause, filled(audits, sentence, expiry, totals.peakKeys)}));
    };
    for (const EventSpan& fault : audits.events.spans()) {
        if (const Event& event = fault.firedEvent.event;
            event.kind == EventKind::Expire && event.all && followed(fault.during.from)) {
            add(fault.during.from, Cause::AllExpired,
                Message::tr("Every key expired at %1, and %2 of them were being loaded at once."));
            return;
        }
    }
    // The warm-up notes only the hot key, which stands for all that it filled.
    const auto& data = audits.history.data();
    if (!data.empty() && data[0].kind == DataEventKind::Filled && data[0].node == NodeId::None &&
        data[0].expires > Time{} && followed(data[0].expires)) {
        add(data[0].expires, Cause::SameTtl,
            Message::tr("Keys that were filled together with one TTL all expired at %1, and %2 of "
                        "them were being loaded at once."));
    }
}

} // namespace

void addLoadFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [excess, group] : audits.loads.excesses()) {
        if (excess == Excess::LockLost && audits.locks.lost({}) == 0) {
            continue;
        }
        const LoadAudit::Reload& reload = group.first;
        const auto [cause, sentence] = diagnoseExcess(excess, reload, audits, findings);
        findings.push_back({.kind = FindingKind::Stampede,
                            .cause = cause,
                            .at = reload.during.from,
                            .evidence = reload.during,
                            .key = reload.key,
                            .requests = reload.requests,
                            .repeats = group.reloads,
                            .title = cause == Cause::NoNullMarker
                                         ? Message::tr("Ids with no row reached the database")
                                         : Message::tr("A stampede on the database"),
                            .explanation = filled(audits, sentence, reload.queries, reload.key)});
    }
    addAbsentIds(audits, findings);
    addAvalanche(audits, findings);
}

} // namespace cachestorm
