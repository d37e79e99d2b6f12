#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

Message explainStaleness(Cause cause, const StaleAudit::WindowGroup& group, const Audits& audits) {
    Message sentence =
        Message::tr("Row %1 changed at %2, and version %3 was served for another %4: the "
                    "invalidation came late or not at all, or requests shared an earlier load.");
    if (cause == Cause::NotInvalidated) {
        sentence = Message::tr("Row %1 changed at %2, but nothing told the cache, so version %3 "
                               "was served for another %4.");
    } else if (cause == Cause::LateFill) {
        sentence =
            Message::tr("Request %5 read version %3 of row %1 before the write at %2 and cached it "
                        "afterwards, so the old version was served until %4 after the write.");
    } else if (cause == Cause::Rebuilding) {
        sentence = Message::tr("Row %1 changed at %2, and logical expiry served version %3 for "
                               "another %4, until the rebuild was done.");
    }
    const StaleWindow& window = group.longest;
    return filled(audits, sentence, window.key, window.during.from, window.served,
                  window.during.length(), group.refill.request);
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
         .requests = {fill.request},
         .repeats = audits.stale.track().overwrites.size(),
         .title = Message::tr("An old value replaced a newer one")},
        {Cause::LateFill,
         filled(audits,
                Message::tr("Request %1 on node %2 had read version %3 of row %4, and at %5 it "
                            "cached that over version %6."),
                fill.request, fill.node, fill.version, fill.key, fill.at, fill.replaced)});
}

Finding diagnoseLostUpdate(Finding finding, const Audits& audits,
                           const std::vector<Finding>& findings) {
    const auto because = [&](Cause cause, const Message& reason) {
        return diagnosed(finding, {cause, inTurn(reason, finding.effect)});
    };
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
        if (cause == Cause::LateFill) {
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
