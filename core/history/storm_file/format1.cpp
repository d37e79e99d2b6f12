#include "core/history/storm_file/format1.h"

#include "core/history/settings_log.h"

#include <unordered_map>

namespace cachestorm::storm_file::format1 {
namespace {

std::vector<LockEvent> migrateLocks(const History& read, const SettingsLog& log) {
    std::vector<LockEvent> events;
    for (LockEvent event : read.locks()) {
        const Settings& settings = log.at(event.at);
        const auto add = [&](LockEventKind kind) { events.emplace_back(event).kind = kind; };
        if (event.kind == LockEventKind::Acquired && settings.lock.watchdog &&
            settings.lockHasLease()) {
            event.ttl = settings.lock.lease;
        }
        if (event.kind == LockEventKind::Abandoned && !settings.lock.handoff &&
            settings.strategyTraits().servesExpired()) {
            add(LockEventKind::UnlockRefused);
        }
        add(event.kind);
        if (event.kind == LockEventKind::Set && event.at - event.sent > settings.app.redisTimeout) {
            add(LockEventKind::Unheard);
        }
    }
    return events;
}

std::vector<DataEvent> migrateData(const History& read, const SettingsLog& log) {
    std::vector<DataEvent> events;
    for (DataEvent event : read.data()) {
        event.sent = event.at;
        events.push_back(event);
        if (event.kind == DataEventKind::Written &&
            log.at(event.at).cache.onWrite != OnWrite::None) {
            events.emplace_back(event).kind = DataEventKind::Invalidating;
        }
    }
    return events;
}

std::vector<QueryEvent> migrateQueries(const History& read, const History& counts,
                                       const SettingsLog& log) {
    const Settings& initial = log.at({});
    std::unordered_map<RequestId, Time> grants;
    for (const LockEvent& event : read.locks()) {
        if (event.kind == LockEventKind::Acquired) {
            grants.emplace(event.request, event.at);
        }
    }
    std::unordered_map<KeyId, Time> expiries;
    const Time warmUntil =
        initial.cache.start == CacheStart::Warm ? initial.cache.ttl + initial.cache.jitter : Time{};
    Cursor data(read.data());

    std::vector<QueryEvent> events(read.queries().begin(), read.queries().end());
    std::unordered_map<std::uint32_t, QueryReason> reasons;
    for (QueryEvent& event : events) {
        if (event.kind != QueryEventKind::Sent) {
            event.reason = reasons[event.number];
            continue;
        }
        data.drain(
            [&](const DataEvent& change) {
                if (change.kind != DataEventKind::Written &&
                    change.kind != DataEventKind::FillRefused) {
                    expiries[change.key] =
                        change.kind == DataEventKind::Filled ? change.expires : Time{};
                }
            },
            event.at);
        const Settings& settings = log.at(event.at);
        if (event.request == RequestId::None) {
            event.reason = QueryReason::Refresh;
        } else if (const auto grant = grants.find(event.request); grant != grants.end()) {
            event.wanted = settings.lock.doubleCheck ? grant->second : event.wanted;
        } else if (counts.sum(Counter::RedisErrors,
                              {event.wanted - bucketLength, event.at + bucketLength}) > 0) {
            event.reason = QueryReason::RedisError;
        } else if (settings.usesLock()) {
            event.reason = QueryReason::LockWaitEnded;
        } else if (settings.strategyTraits().reloadsEarly &&
                   expiries.try_emplace(event.key, warmUntil).first->second > event.wanted) {
            event.reason = QueryReason::EarlyReload;
        }
        reasons[event.number] = event.reason;
    }
    return events;
}

} // namespace

const Vocabulary& vocabulary() {
    static const Vocabulary names({
        {"counter", {"requests",         "waited",        "cache_misses",    "served",
                     "not_found",        "degraded",      "failed",          "cache_hits",
                     "expired_reads",    "stale_reads",   "served_fresh",    "served_expired",
                     "served_loaded",    "db_queries",    "redis_commands",  "redis_errors",
                     "lock_refused",     "bloom_refused", "limiter_refused", "breaker_refused",
                     "rebuilds_rejected"}},
        {"gauge",
         {"db_in_flight", "awaiting_connection", "threads", "queued", "waiting",
          "nodes_exhausted"}},
        {"timing", {"answered", "refused", "lock_wait", "lag"}},
        {"step",
         {"missed",     "lock_set",       "locked",       "counted",       "loaded",
          "filled",     "unlock_checked", "unlocked",     "await_thread",  "check_bloom",
          "read_cache", "join_flight",    "try_lock",     "expire_lock",   "await_replica",
          "sleep",      "read_again",     "await_lock",   "double_check",  "reenter",
          "hand_off",   "count_query",    "expire_count", "check_breaker", "await_connection",
          "query",      "write_back",     "fill",         "renew",         "check_owner",
          "unlock",     "answer"}},
        {"outcome", {"served", "not_found", "degraded", "failed"}},
        {"lock_event",
         {"acquired", "unlocking", "abandoned", "crashed", "blocked_self", "renewed",
          "renewal_refused", "renewal_failed", "set", "extended", "expiring", "not_owner",
          "deleting", "deleted", "deleted_any", "not_deleted", "removed", "wiped"}},
        {"data_event",
         {"written", "incremented", "filled", "fill_refused", "invalidated", "marked_expired",
          "removed"}},
        {"query_event", {"sent", "found", "no_row", "failed"}},
        {"change",
         {"breaker_opened", "breaker_probing", "breaker_closed", "server_primary", "server_replica",
          "server_down", "loop_stalled", "event_ended", "load_shed"}},
        {"locks", {"at", "sent", "ttl", "key", "request", "holder", "node", "site", "kind"}},
        {"data", {"at", "expires", "key", "request", "version", "replaced", "node", "kind"}},
        {"queries", {"at", "wanted", "key", "request", "number", "node", "kind"}},
        {"changes", {"at", "length", "subject", "kind"}},
        {"stale", {"last", "key", "served", "committed", "count"}},
        {"waiters", {"at", "key", "peak", "last"}},
        {"nodes", {"at", "threads", "queued", "waiting", "connections", "node"}},
        {"servers", {"at", "commands", "server"}},
    });
    return names;
}

Slice migrateLists(const History& read, const History& counts, const Settings& settings) {
    const SettingsLog log(settings, read);
    const auto copyOf = [](const auto& list) { return std::vector(list.begin(), list.end()); };
    return {.locks = migrateLocks(read, log),
            .data = migrateData(read, log),
            .queries = migrateQueries(read, counts, log),
            .stale = copyOf(read.stale()),
            .waiters = copyOf(read.waiters()),
            .nodes = copyOf(read.nodes()),
            .servers = copyOf(read.servers()),
            .changes = copyOf(read.changes()),
            .firedEvents = copyOf(read.firedEvents())};
}

void migrateRow(TraceRow& row) {
    const auto mentions = [&](std::string_view text) {
        return row.command.find(text) != std::string::npos;
    };
    if (row.reply == "no connection" || row.reply == "timed out") {
        row.result = RowResult::Error;
    } else if (row.command.starts_with("GET") && row.reply != "nil") {
        row.result = RowResult::Value;
    }
    if (row.step == Step::ReadAgain && row.command.starts_with("EXISTS")) {
        row.step = Step::CheckErrorMarker;
    } else if (row.step == Step::TryLock && row.command.starts_with("INCR")) {
        row.step = Step::TakeToken;
    } else if (row.step == Step::Fill && mentions("error:")) {
        row.step = Step::SetErrorMarker;
    } else if (row.step == Step::Fill && mentions(" null ")) {
        row.step = Step::SetNullMarker;
    }
}

} // namespace cachestorm::storm_file::format1
