#include "core/analysis/audits/faults.h"
#include "core/analysis/findings/wording.h"

#include <map>

namespace cachestorm {

namespace {

Message titleOfAvalanche() {
    return Message::tr("An avalanche: many keys missed together");
}

/// The moments at which many keys may have left the cache, with the reason.
std::map<Time, Cause> possibleWaves(const Audits& audits) {
    std::map<Time, Cause> starts;
    for (const auto& [during, firedEvent] : audits.events.spans()) {
        const Event& event = firedEvent.event;
        if (event.kind == EventKind::Expire && event.all) {
            starts.emplace(during.from, Cause::AllExpired);
        }
    }
    for (const ServerTrack& server : audits.events.servers()) {
        for (std::size_t i = 1; i < server.roles.size(); ++i) {
            if (server.roles[i - 1].state == ChangeKind::ServerDown &&
                server.roles[i].state == ChangeKind::ServerPrimary) {
                starts.emplace(server.roles[i].during.from, Cause::RedisCameBackEmpty);
            }
        }
    }
    // The warm-up notes only the hot key, which stands for all that it filled.
    const auto& data = audits.history.data();
    if (!data.empty() && data[0].kind == DataEventKind::Filled && data[0].node == NodeId::None &&
        data[0].expires < audits.history.end()) {
        starts.emplace(data[0].expires,
                       data[0].expires > Time{} ? Cause::SameTtl : Cause::AllExpired);
    }
    for (const Time expiry : audits.loads.misses().sharedExpiries()) {
        starts.emplace(expiry, Cause::SameTtl);
    }
    return starts;
}

/// It is over once the database gets an eighth of the queries that it got at first.
Time endOfWave(const History& history, Time start, Duration step) {
    const auto queriesFrom = [&](Time from) {
        return history.sum(Counter::DbQueries, {from, from + step});
    };
    Time end = start + step;
    while (end < history.end() &&
           (8 * queriesFrom(end) > queriesFrom(start) ||
            history.peak(Gauge::AwaitingConnection, {end, end + step}) > 0)) {
        end += step;
    }
    return std::min(end, history.end());
}

Message explainWave(Cause cause) {
    if (cause == Cause::AllExpired) {
        return Message::tr("Every key expired at %1.");
    }
    return cause == Cause::SameTtl ? Message::tr("Keys that were filled together, with nearly the "
                                                 "same TTL, expired together at %1.")
                                   : Message::tr("Redis came back empty at %1.");
}

void addWaves(const Audits& audits, std::vector<Finding>& findings) {
    std::map<Cause, Finding> byCause;
    Time lastEnd{};
    for (const auto& [start, cause] : possibleWaves(audits)) {
        const auto wave = start >= lastEnd ? audits.loads.misses().waveFrom(start) : std::nullopt;
        if (!wave) {
            continue;
        }
        lastEnd = start + wave->within;
        if (const auto earlier = byCause.find(cause); earlier != byCause.end()) {
            ++earlier->second.repeats;
            continue;
        }
        const Time from = start - (start % windowLength);
        const TimeRange during{from, endOfWave(audits.history, from, wave->within)};
        const std::uint64_t queries = audits.history.sum(Counter::DbQueries, during);
        const Message effect = filled(
            audits,
            Message::tr(
                "Within %1, %2 different keys missed, and by %3 the database had got %4 queries."),
            wave->within, wave->keys, during.to, queries);
        byCause[cause] = {.kind = FindingKind::Avalanche,
                          .cause = cause,
                          .at = start,
                          .evidence = during,
                          .count = queries,
                          .lasted = wave->within,
                          .title = titleOfAvalanche(),
                          .explanation = inTurn(filled(audits, explainWave(cause), start), effect),
                          .effect = effect};
    }
    for (auto& [cause, finding] : byCause) {
        findings.push_back(std::move(finding));
    }
}

} // namespace

void addAvalanches(const Audits& audits, std::vector<Finding>& findings) {
    addWaves(audits, findings);
    const MissAudit::Bypass& bypass = audits.loads.misses().bypass();
    if (bypass.keys.size() < MissAudit::manyKeys) {
        return;
    }
    const RootCause root = causeOfRedisErrors(audits.events, bypass.first.node,
                                              {bypass.first.wanted, bypass.first.at});
    findings.push_back(withRoot(
        {.kind = FindingKind::Avalanche,
         .at = root.since,
         .evidence = {root.since, bypass.last},
         .count = bypass.queries,
         .title = titleOfAvalanche(),
         .effect =
             filled(audits,
                    Message::tr(
                        "From then until %2, %1 reads of many keys went straight to the database."),
                    bypass.queries, bypass.last)},
        root, audits));
}

} // namespace cachestorm
