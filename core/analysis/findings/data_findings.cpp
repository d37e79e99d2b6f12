#include "core/analysis/findings/wording.h"

#include <map>

namespace cachestorm {
namespace {

Message explainStaleness(Cause cause, const StaleAudit::WindowGroup& group, const Audits& audits) {
    static const std::map<Cause, Message> sentences{
        {Cause::LateInvalidation,
         Message::tr("Row %1 changed at %2, and version %3 was served for another %4: the "
                     "invalidation came late or not at all, or requests shared an earlier load.")},
        {Cause::NotInvalidated, Message::tr("Row %1 changed at %2, but nothing told the cache, so "
                                            "version %3 was served for another %4.")},
        {Cause::LateFill,
         Message::tr("Request %5 read version %3 of row %1 before the write at %2 and cached it "
                     "afterwards, so the old version was served until %4 after the write.")},
        {Cause::Rebuilding, Message::tr("Row %1 changed at %2, and logical expiry served version "
                                        "%3 for another %4, until the rebuild was done.")},
        {Cause::DeletedFirst,
         Message::tr("The writer invalidated row %1 before its commit at %2. A reader in between "
                     "cached version %3 again, and it was served until %4 after the commit.")},
        {Cause::WriterDied, Message::tr("The writer committed row %1 at %2 and died before it told "
                                        "the cache, so version %3 was served for another %4.")},
        {Cause::WriterHung, Message::tr("The writer committed row %1 at %2 and hung before it told "
                                        "the cache, so version %3 was served for another %4.")},
        {Cause::BinlogDelay,
         Message::tr("Row %1 changed at %2, and the invalidation was left to the binlog's reader, "
                     "so version %3 was served for another %4.")},
        {Cause::ReplicaLag,
         Message::tr("Row %1 changed at %2, but a query after that still read version %3 from a "
                     "lagging replica, and it was served until %4 after the write.")},
        {Cause::LateUpdate,
         Message::tr("A slow writer stored version %3 of row %1 after the next write had committed "
                     "at %2, and it was served until %4 after that write.")},
        {Cause::LocalCopy,
         Message::tr("Row %1 changed at %2. Redis was told but the nodes were not, so node %6 "
                     "served its local copy of version %3 for another %4.")},
        {Cause::MissedBroadcast,
         Message::tr("Row %1 changed at %2, but node %6 did not hear the broadcast, and served its "
                     "local copy of version %3 for another %4.")},
        {Cause::LateLocalCopy,
         Message::tr("Row %1 changed at %2. Node %6 heard the broadcast, but then got version %3 "
                     "once more and kept a copy, which it served until %4 after the write.")},
    };
    const StaleWindow& window = group.longest;
    return filled(audits, sentences.at(cause), window.key, window.during.from, window.served,
                  window.during.length(), group.refill.request, group.copyOn);
}

Diagnosis diagnoseOverwrite(const DataEvent& fill, const Audits& audits) {
    const bool byWriter = isWritersFill(fill);
    const Message sentence =
        byWriter ? Message::tr("Two writers of row %4 reached the cache in the wrong order, and at "
                               "%5 version %3 was stored over version %6.")
                 : Message::tr("Request %1 on node %2 had read version %3 of row %4, and at %5 it "
                               "cached that over version %6.");
    return {byWriter ? Cause::LateUpdate : Cause::LateFill,
            filled(audits, sentence, fill.request, fill.node, fill.version, fill.key, fill.at,
                   fill.replaced)};
}

Finding findingOfOverwrites(const Audits& audits) {
    const DataEvent& fill = *audits.stale.firstOverwrite();
    const Time written =
        std::min(audits.stale.outdatedAt(fill.key, fill.version).value_or(never), fill.at);
    return diagnosed(
        {.kind = FindingKind::StaleOverwrite,
         .at = fill.at,
         .evidence = {written, fill.at + ((fill.at - written) / 4)},
         .key = fill.key,
         .requests = isWritersFill(fill) ? std::vector<RequestId>() : std::vector{fill.request},
         .repeats = audits.stale.track().overwrites.size(),
         .title = Message::tr("An old value replaced a newer one")},
        diagnoseOverwrite(fill, audits));
}

Finding diagnoseLostUpdate(Finding finding, const Audits& audits,
                           const std::vector<Finding>& findings) {
    const auto because = [&](Cause cause, const Message& reason) {
        return diagnosed(finding, {cause, inTurn(reason, finding.effect)});
    };
    const auto fromReplica = [&](const DataEvent& read) {
        return read.kind == DataEventKind::ReplicaRead && read.request == finding.requests.front();
    };
    if (std::ranges::any_of(audits.history.data(), fromReplica)) {
        return because(
            Cause::ReplicaLag,
            Message::tr("The row was read from a lagging replica, which no lock can make up for."));
    }
    const HistoryHeader& header = audits.history.header();
    if (header.lockQuorum == 0 && header.nodes > 1) {
        return because(
            Cause::LocalLock,
            Message::tr("A lock inside the process lets one request through on every node."));
    }
    if (audits.locks.lost({Time{}, finding.at + Duration(1)}) > 0) {
        return afterLoss(finding, findings);
    }
    const LoadAudit::Totals& totals = audits.loads.totals();
    const std::uint64_t afterWait = totals.queries[raw(QueryReason::LockWaitEnded)];
    const std::uint64_t withoutRedis = totals.queries[raw(QueryReason::RedisError)];
    if (audits.stale.unlockedIncrements() > afterWait + withoutRedis) {
        return because(Cause::StoreAfterUnlock,
                       Message::tr("Holders unlocked before their write was committed, so the next "
                                   "holder read the old row."));
    }
    if (afterWait > 0) {
        return because(Cause::ShortWait,
                       Message::tr("Waiters gave up on the lock and wrote without it."));
    }
    return withoutRedis > 0
               ? because(Cause::RedisUnavailable,
                         Message::tr("Requests that could not use Redis wrote without the lock."))
               : because(Cause::UnlockedWriter,
                         Message::tr("A writer that takes no lock changed the row."));
}

Finding findingOfLostUpdates(const Audits& audits, const std::vector<Finding>& findings) {
    const DataEvent& write = *audits.stale.firstLostUpdate();
    const std::int64_t lost = audits.stale.lostUpdates({});
    const auto& queries = audits.history.queries();
    const auto read = std::ranges::find(queries, write.request, &QueryEvent::request);
    const Duration load = read == queries.end() ? Duration{} : write.at - read->at;
    const Message explanation = filled(
        audits,
        Message::tr("At %1 request %2 on node %3 wrote %4 to a row that already held %5, because "
                    "the row had changed since it read it; increments made: %6, lost: %7."),
        write.at, write.request, write.node, write.version, write.replaced,
        audits.stale.increments(), lost);
    return diagnoseLostUpdate({.kind = FindingKind::LostUpdate,
                               .at = write.at,
                               .evidence = {write.at - (2 * load), write.at + (load / 4)},
                               .key = write.key,
                               .requests = {write.request},
                               .repeats = static_cast<std::uint64_t>(lost),
                               .title = Message::tr("An update was lost"),
                               .effect = explanation},
                              audits, findings);
}

} // namespace

void addDataFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [cause, group] : audits.stale.groups()) {
        Finding finding{.kind = FindingKind::StaleWindow,
                        .cause = cause,
                        .at = group.at,
                        .evidence = group.longest.during,
                        .key = group.longest.key,
                        .repeats = group.windows,
                        .title = Message::tr("An outdated value was served"),
                        .explanation = explainStaleness(cause, group, audits)};
        if ((cause == Cause::LateFill || cause == Cause::ReplicaLag) &&
            group.refill.request != RequestId::None) {
            finding.requests = {group.refill.request};
        }
        if (group.windows > 1) {
            finding.explanation = Message::tr("The longest: %1").arg(finding.explanation);
        }
        findings.push_back(std::move(finding));
    }
    if (audits.stale.firstOverwrite()) {
        findings.push_back(findingOfOverwrites(audits));
    }
    if (audits.stale.firstLostUpdate()) {
        findings.push_back(findingOfLostUpdates(audits, findings));
    }
}

} // namespace cachestorm
