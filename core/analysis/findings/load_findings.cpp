#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

/// Fewer queries for ids with no row, or fewer keys loading at once, are everyday traffic.
constexpr std::uint64_t manyAbsentIds = 100;
constexpr std::uint32_t manyKeys = 50;

Diagnosis diagnoseUnlocked(const LoadAudit::Reload& reload, const Audits& audits) {
    const Settings& settings = audits.faults.settingsAt(reload.firstExcess);
    const auto about = [&](const Message& sentence) {
        return filled(sentence, reload.queries, reload.key);
    };
    if (audits.history.sum(Counter::RedisErrors, {reload.during.from - bucketLength,
                                                  reload.firstExcess + bucketLength}) > 0) {
        const Message cause =
            about(Message::tr("Redis could not be reached, so requests went straight to the "
                              "database: %1 queries for key %2."));
        if (settings.limiter.rate > 0 && settings.limiter.kind == LimiterKind::Local) {
            return {
                cause,
                Message::tr(
                    "The local limiter capped them; lower limiter.rate if that is still too many."),
                "limiter.rate"};
        }
        return {cause,
                Message::tr("Set limiter.rate with limiter.kind = \"local\", which needs no Redis, "
                            "or app.on_redis_error = \"fail\"."),
                "limiter.rate"};
    }
    if (settings.usesLock()) {
        if (settings.lock.onTimeout != OnLockTimeout::Database) {
            return {about(Message::tr("Requests that could not use Redis went to the database "
                                      "without the lock: %1 queries for key %2.")),
                    Message::tr("Set app.on_redis_error = \"fail\"."), "app.on_redis_error"};
        }
        return {about(Message::tr("Waiters gave up on the lock and went to the database without "
                                  "it: %1 queries for key %2, where one would do.")),
                Message::tr(
                    "Set lock.on_timeout = \"degrade\", or raise lock.wait above the load time."),
                "lock.on_timeout"};
    }
    if (reload.failed && !reload.succeeded) {
        const Message cause =
            about(Message::tr("The queries for key %2 failed or timed out, so nothing was cached "
                              "and each request tried again: %1 queries."));
        if (settings.breaker.enabled) {
            return {cause,
                    Message::tr("The breaker opens only after a window of failures. Set "
                                "cache.error_ttl to remember the first."),
                    "cache.error_ttl"};
        }
        return {cause,
                Message::tr("Give the database room to recover: set breaker.enabled = true, "
                            "limiter.rate or cache.error_ttl."),
                "breaker.enabled"};
    }
    if (settings.strategy == StrategyKind::XFetch) {
        return {about(Message::tr("No early reload had refilled key %2 when it was missed, so "
                                  "every reader queried: %1 queries where one would do.")),
                Message::tr("Raise cache.beta to reload earlier. Only a lock protects a key that "
                            "is cold or has been deleted."),
                "cache.beta"};
    }
    const Message cause = settings.app.merge
                              ? Message::tr("Misses are merged only within a node, so every node "
                                            "loaded key %2: %1 queries where one would do.")
                              : Message::tr("Requests that missed key %2 did not wait for the load "
                                            "under way: %1 queries where one would do.");
    return {about(cause),
            Message::tr("Set strategy = \"mutex\" so that one loads while the others wait, or "
                        "\"logical\" so that they get the old value."),
            "strategy"};
}

Diagnosis diagnoseSecondLoader(Message cause, const std::vector<Finding>& findings) {
    Diagnosis diagnosis = becauseOfLostLock(std::move(cause), findings);
    if (diagnosis.setting == "cache.guard") {
        // A guard stops the late fill, not the second query.
        diagnosis.fix = Message::tr("A longer lock.lease makes this rarer, but keeps everyone "
                                    "waiting longer for a holder that has stopped.");
        diagnosis.setting = "lock.lease";
    }
    return diagnosis;
}

Diagnosis diagnoseExcess(Excess excess, const LoadAudit::Reload& reload, const Audits& audits,
                         const std::vector<Finding>& findings) {
    const auto about = [&](const Message& sentence) {
        return filled(sentence, reload.queries, reload.key);
    };
    switch (excess) {
    case Excess::LocalLock:
        return {
            about(Message::tr("A lock inside the process lets one request through on every node: "
                              "%1 queries for key %2, where one would do.")),
            Message::tr(
                "Set lock.kind = \"string\" or \"redisson\", so that the nodes share one lock."),
            "lock.kind"};
    case Excess::LockLost:
        return diagnoseSecondLoader(
            about(Message::tr("The lock ended while its holder was loading, so the next holder "
                              "loaded too: %1 queries for key %2, where one would do.")),
            findings);
    case Excess::NoDoubleCheck:
        return {about(Message::tr("Waiters took the lock in turn and queried without looking at "
                                  "the cache again: %1 queries for key %2, where one would do.")),
                Message::tr("Set lock.double_check = true."), "lock.double_check"};
    case Excess::FillAfterUnlock:
        return {about(Message::tr("The holder unlocked before it filled the cache, so the next "
                                  "holder missed too: %1 queries for key %2, where one would do.")),
                Message::tr("Set lock.covers_fill = true: fill first, then unlock."),
                "lock.covers_fill"};
    case Excess::NoMarker:
        return {
            about(Message::tr(
                "Id %2 has no row, so there was nothing to cache and it was queried %1 times.")),
            audits.faults.settingsAt({}).usesLock()
                ? Message::tr("Set cache.null_ttl to remember that there is no row.")
                : Message::tr("Set cache.null_ttl to remember that there is no row, and strategy = "
                              "\"mutex\" so that the first misses share one query."),
            "cache.null_ttl"};
    case Excess::WithoutLock:
        break;
    }
    return diagnoseUnlocked(reload, audits);
}

void addAbsentIds(const Audits& audits, std::vector<Finding>& findings) {
    const LoadAudit::Totals& totals = audits.loads.totals();
    const Settings& settings = audits.faults.settingsAt(never);
    // Markers would end it if the ids came round again.
    const bool endless = std::cmp_greater(settings.traffic.absentIds, 2 * totals.newAbsentIds);
    if (totals.newAbsentIds < manyAbsentIds || !endless || settings.cache.bloom > 0) {
        return;
    }
    findings.push_back(diagnosed(
        {.kind = FindingKind::Stampede,
         .at = totals.absentDuring.from,
         .evidence = totals.absentDuring,
         .title = Message::tr("Ids with no row reached the database")},
        {filled(Message::tr(
                    "%1 queries found no row, each for a new id, which no null marker can stop."),
                totals.newAbsentIds),
         Message::tr("Set cache.bloom = 0.01, so that a Bloom filter turns such ids away."),
         "cache.bloom"}));
}

void addAvalanche(const Audits& audits, std::vector<Finding>& findings) {
    const LoadAudit::Totals& totals = audits.loads.totals();
    if (totals.peakKeys < manyKeys) {
        return;
    }
    const Settings& settings = audits.faults.settingsAt({});
    const auto followed = [&](Time expiry) {
        const Duration since = totals.peakKeysAt - expiry;
        return since >= Duration{} && since <= 3 * settings.database.queryTime.high &&
               4 * audits.history.peak(Gauge::DbInFlight,
                                       {expiry - since - bucketLength, expiry - windowLength}) <
                   totals.peakKeys;
    };
    const auto add = [&](Time expiry, const Message& cause, Message fix, std::string setting) {
        findings.push_back(diagnosed(
            {.kind = FindingKind::Stampede,
             .at = expiry,
             .evidence = {expiry, totals.peakKeysAt + (3 * settings.database.queryTime.high)},
             .title = Message::tr("Many keys expired together")},
            {filled(cause, expiry, totals.peakKeys), std::move(fix), std::move(setting)}));
    };
    for (const FaultSpan& fault : audits.faults.faults()) {
        if (const Event& event = fault.occurrence.event;
            event.action == Action::Expire && event.all && followed(fault.during.from)) {
            add(fault.during.from,
                Message::tr("Every key expired at %1, and %2 of them were being loaded at once."),
                Message::tr("A lock for each key cannot help here. Set limiter.rate to what the "
                            "database can take."),
                "limiter.rate");
            return;
        }
    }
    if (settings.cache.start == CacheStart::Warm && settings.cache.jitter == Duration::zero() &&
        followed(settings.cache.ttl)) {
        add(settings.cache.ttl,
            Message::tr("Keys that were filled together with one TTL all expired at %1, and %2 of "
                        "them were being loaded at once."),
            Message::tr("Set cache.jitter to spread their expiry."), "cache.jitter");
    }
}

} // namespace

void addLoadFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [excess, group] : audits.loads.excesses()) {
        if (excess == Excess::LockLost && audits.locks.lost({}) == 0) {
            continue;
        }
        const LoadAudit::Reload& reload = group.first;
        findings.push_back(
            diagnosed({.kind = FindingKind::Stampede,
                       .at = reload.during.from,
                       .evidence = reload.during,
                       .key = reload.key,
                       .requests = reload.requests,
                       .repeats = group.reloads,
                       .title = excess == Excess::NoMarker
                                    ? Message::tr("Ids with no row reached the database")
                                    : Message::tr("A stampede on the database")},
                      diagnoseExcess(excess, reload, audits, findings)));
    }
    addAbsentIds(audits, findings);
    addAvalanche(audits, findings);
}

} // namespace cachestorm
