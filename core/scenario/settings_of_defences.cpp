#include "core/scenario/setting_rows.h"

namespace cachestorm {
namespace {

bool usesCache(const Settings& settings) {
    return settings.strategyTraits().usesCache;
}

bool takesLock(const Settings& settings) {
    return settings.usesLock();
}

bool isStringLock(const Settings& settings) {
    return settings.lockTraits().handWritten;
}

bool pollsForLock(const Settings& settings) {
    return settings.lockTraits().polls();
}

bool lockHasLease(const Settings& settings) {
    return settings.lockHasLease();
}

bool hasBreaker(const Settings& settings) {
    return settings.breaker.enabled;
}

void addCacheSettings(SettingRows& rows) {
    using Cache = Settings::Cache;
    rows.group(Message::tr("Cache"), usesCache);
    rows.add("cache.ttl", &Cache::ttl, Message::tr("TTL"),
             Message::tr("How long a filled value lives: its TTL in Redis, or under logical expiry "
                         "the stamp inside it."))
        .from(0.001)
        .usual(0.1, 60)
        .live()
        .common();
    rows.add("cache.jitter", &Cache::jitter, Message::tr("TTL jitter"),
             Message::tr("Each fill lives a random time longer, up to this much, so that keys do "
                         "not expire together."))
        .from(0)
        .usual(0, 30)
        .live();
    rows.add("cache.start", &Cache::start, Message::tr("At the start"),
             Message::tr("What the cache holds at time 0. Filling it beforehand is not counted. "
                         "Steady is as after a long time of this traffic, with keys of mixed ages "
                         "and the rare ones missing."))
        .choices({{"warm", Message::tr("Warm")},
                  {"cold", Message::tr("Empty")},
                  {"expired", Message::tr("Just expired")},
                  {"steady", Message::tr("Steady")}});
    rows.add("cache.on_cold", &Cache::onCold, Message::tr("With no old value"),
             Message::tr("What logical expiry does when the key is missing altogether: load it as "
                         "the mutex does, say that there is no row, or turn the request away and "
                         "rebuild in the background."))
        .choices({{"load", Message::tr("Load it")},
                  {"not_found", Message::tr("Answer not found")},
                  {"async", Message::tr("Degrade and rebuild")}})
        .live()
        .when([](const Settings& s) { return s.strategyTraits().servesExpired(); });
    rows.add("cache.null_ttl", &Cache::nullTtl, Message::tr("Null marker TTL"),
             Message::tr("Above 0, the cache remembers for this long that an id has no row."))
        .from(0)
        .usual(0, 300)
        .live();
    rows.add("cache.error_ttl", &Cache::errorTtl, Message::tr("Error marker TTL"),
             Message::tr("Above 0, nobody queries a key for this long after its load failed. "
                         "Readers get the old value, or are turned away if there is none."))
        .from(0)
        .usual(0, 10)
        .live();
    rows.add("cache.bloom", &Cache::bloom, Message::tr("Bloom filter error rate"),
             Message::tr("Above 0, a Bloom filter of the existing ids is asked first, and lets "
                         "this share of absent ids through."))
        .allowed(0, 0.99)
        .usual(0, 0.2);
    rows.add("cache.refresh_every", &Cache::refreshEvery, Message::tr("Refresh every"),
             Message::tr("How often one node reloads each key in the background. 0 stands for half "
                         "the TTL."))
        .from(0)
        .usual(0, 30)
        .live()
        .when([](const Settings& s) { return s.strategyTraits().refreshesOnSchedule; });
    rows.add("cache.beta", &Cache::beta, Message::tr("XFetch beta"),
             Message::tr(
                 "The higher it is, the earlier before the expiry a reader reloads the value."))
        .allowed(0, 1000)
        .usual(0.1, 10)
        .live()
        .when([](const Settings& s) { return s.strategyTraits().reloadsEarly; });
}

void addConsistencySettings(SettingRows& rows) {
    using Cache = Settings::Cache;
    rows.add(
            "cache.on_write", &Cache::onWrite, Message::tr("On a write"),
            Message::tr("What a write does to the cached value: invalidate it after the commit, "
                        "once or twice, or before; store the new value; or leave it to a reader of "
                        "the binlog. Under logical expiry, invalidating marks the value expired."))
        .choices({{"invalidate", Message::tr("Invalidate")},
                  {"none", Message::tr("Nothing")},
                  {"double_delete", Message::tr("Delete twice")},
                  {"delete_first", Message::tr("Delete first")},
                  {"update", Message::tr("Store the new value")},
                  {"binlog", Message::tr("Delete from the binlog")}})
        .live();
    rows.add(
            "cache.delete_delay", &Cache::deleteDelay, Message::tr("Delayed delete after"),
            Message::tr(
                "The time from the commit to the second delete, or to the delete from the binlog."))
        .from(0)
        .usual(0.01, 5)
        .live()
        .when([](const Settings& s) {
            return s.cache.onWrite == OnWrite::DoubleDelete || s.cache.onWrite == OnWrite::Binlog;
        });
    rows.add("cache.guard", &Cache::guard, Message::tr("Guard on fills"),
             Message::tr("Refuses a late fill: one with a lower fencing token than the last fill, "
                         "or an older row version than the last one written or filled."))
        .choices({{"none", Message::tr("None")},
                  {"token", Message::tr("Fencing token")},
                  {"version", Message::tr("Row version")}});
    rows.add("cache.local_ttl", &Cache::localTtl, Message::tr("Local cache TTL"),
             Message::tr("Above 0, each node keeps what it read for this long, in front of Redis."))
        .from(0)
        .usual(0, 30);
    rows.add("cache.local_sync", &Cache::localSync, Message::tr("Local sync"),
             Message::tr("Whether an invalidation is published, so that the nodes that hear it "
                         "drop their copies."))
        .choices({{"none", Message::tr("None")}, {"broadcast", Message::tr("Broadcast")}})
        .when([](const Settings& s) { return s.hasLocalCache(); });
}

void addLockSettings(SettingRows& rows) {
    using Lock = Settings::Lock;
    rows.group(Message::tr("Lock"), takesLock);
    rows.add("lock.kind", &Lock::kind, Message::tr("Kind"),
             Message::tr("Where the lock lives: in each node, in a Redis string, in a re-entrant "
                         "Redis hash with pub/sub, or on five Redis servers."))
        .choicesFrom(lockTable());
    rows.add("lock.acquire", &Lock::acquire, Message::tr("Acquire with"),
             Message::tr("How the string lock gets its TTL. A crash between two steps, or with no "
                         "TTL, leaves it locked for ever."))
        .choices({{"atomic", Message::tr("SET NX PX")},
                  {"two_step", Message::tr("SETNX, then EXPIRE")},
                  {"no_ttl", Message::tr("SETNX, no TTL")}})
        .when(isStringLock);
    rows.add("lock.release", &Lock::release, Message::tr("Release with"),
             Message::tr("How the string lock is removed. Only the script checks the owner and "
                         "deletes in one step."))
        .choices({{"lua", Message::tr("Lua script")},
                  {"get_del", Message::tr("GET, then DEL")},
                  {"del", Message::tr("Plain DEL")}})
        .when(isStringLock);
    rows.add("lock.lease", &Lock::lease, Message::tr("Lease"),
             Message::tr("How long Redis keeps the lock unless it is renewed."))
        .from(0.001)
        .usual(0.05, 60)
        .live()
        .common()
        .when(lockHasLease);
    rows.add("lock.retry", &Lock::retry, Message::tr("Retry sleep"),
             Message::tr("How long a refused request sleeps before it reads the cache and tries "
                         "the lock again."))
        .from(0)
        .usual(0, 1)
        .live()
        .common()
        .when(pollsForLock);
    rows.add("lock.retries", &Lock::retries, Message::tr("Most retries"),
             Message::tr("Above 0, a request gives up after this many retries."))
        .allowed(0, limits::poolSize)
        .usual(0, 100)
        .live()
        .when(pollsForLock);
    rows.add("lock.wait", &Lock::wait, Message::tr("Longest wait"),
             Message::tr("How long a request keeps trying for the lock. At 0 it tries once."))
        .from(0)
        .usual(0, 30)
        .live()
        .common();
    rows.add("lock.watchdog", &Lock::watchdog, Message::tr("Watchdog"),
             Message::tr("The node renews the lease every third of it, until the holder unlocks or "
                         "the lock turns out to be lost."))
        .live()
        .common()
        .when(lockHasLease);
}

void addLockUseSettings(SettingRows& rows) {
    using Lock = Settings::Lock;
    rows.add("lock.on_timeout", &Lock::onTimeout, Message::tr("When the wait ends"),
             Message::tr("Whether a request that never got the lock is turned away, or loads and "
                         "fills without it."))
        .choices(
            {{"degrade", Message::tr("Degrade")}, {"database", Message::tr("Query the database")}})
        .live();
    rows.add("lock.double_check", &Lock::doubleCheck, Message::tr("Double check"),
             Message::tr(
                 "The new holder reads the cache again, in case the last one has filled it."))
        .live()
        .when(usesCache);
    rows.add("lock.covers_fill", &Lock::coversFill, Message::tr("Fill before unlocking"),
             Message::tr("When off, the lock is released before the value is stored, as with a "
                         "lock inside a @Cacheable method."))
        .live();
    rows.add("lock.release_on_error", &Lock::releaseOnError, Message::tr("Unlock after an error"),
             Message::tr(
                 "When off, a failed load keeps the lock, as if the finally block were missing."))
        .live();
    rows.add("lock.losers_unlock", &Lock::losersUnlock, Message::tr("Losers unlock too"),
             Message::tr("When on, tryLock stands inside the try block, so a request that ends "
                         "also unlocks once for each refusal that it had."))
        .live();
    rows.add("lock.handoff", &Lock::handoff, Message::tr("Hand over the lock"),
             Message::tr("When on, a background rebuild's lock has an owner of its own. When off, "
                         "it belongs to the request's thread, so the rebuild thread's unlock is "
                         "refused and the lock stays."))
        .when([](const Settings& s) {
            return s.strategyTraits().servesExpired() && s.lockTraits().reentrant;
        });
    rows.add("lock.scope", &Lock::scope, Message::tr("Scope"),
             Message::tr("Whether each key has its own lock or all share one."))
        .choices({{"key", Message::tr("One lock per key")},
                  {"global", Message::tr("One lock for all")}});
    rows.add("lock.replica_ack", &Lock::replicaAck, Message::tr("Wait for a replica"),
             Message::tr("A grant counts only if a replica confirms it within a second (WAIT). "
                         "Otherwise it is undone, as a refusal. Redisson waits only while a "
                         "replica is connected."))
        .when([](const Settings& s) { return s.lockTraits().inCacheRedis(); });
}

void addLimiterSettings(SettingRows& rows) {
    using Limiter = Settings::Limiter;
    rows.group(Message::tr("Limiter"));
    rows.add("limiter.rate", &Limiter::rate, Message::tr("Query limit a second"),
             Message::tr("Above 0, all nodes together may start this many queries in a one-second "
                         "window. Further requests are turned away."))
        .allowed(0, limits::rate)
        .usual(0, 5000)
        .live();
    rows.add("limiter.kind", &Limiter::kind, Message::tr("Counted by"),
             Message::tr("Where queries are counted: in Redis, in one step or two, or on each node "
                         "against an even share."))
        .choices({{"lua", Message::tr("Lua script")},
                  {"two_step", Message::tr("INCR, then EXPIRE")},
                  {"local", Message::tr("Each node")}})
        .when([](const Settings& s) { return s.limiter.rate > 0; });
}

void addBreakerSettings(SettingRows& rows) {
    using Breaker = Settings::Breaker;
    rows.group(Message::tr("Circuit breaker"));
    rows.add("breaker.enabled", &Breaker::enabled, Message::tr("Circuit breaker"),
             Message::tr("Each node stops querying for a while when too many of its queries fail, "
                         "and turns those requests away."))
        .live();
    rows.add("breaker.open_for", &Breaker::openFor, Message::tr("Open for"),
             Message::tr(
                 "How long the breaker refuses before it lets one query through as a probe."))
        .from(0.001)
        .usual(0.1, 30)
        .live()
        .when(hasBreaker);
    rows.add("breaker.threshold", &Breaker::threshold, Message::tr("Failure threshold"),
             Message::tr("The breaker opens when this share of the recent queries has failed."))
        .allowed(0.001, 1)
        .usual(0.05, 1)
        .live()
        .when(hasBreaker);
    rows.add("breaker.window", &Breaker::window, Message::tr("Queries judged"),
             Message::tr("How many recent queries the breaker looks at. It stays closed until that "
                         "many have finished."))
        .allowed(1, 100'000)
        .usual(1, 200)
        .live()
        .when(hasBreaker);
}

void addRedisSettings(SettingRows& rows) {
    using Redis = Settings::Redis;
    rows.group(Message::tr("Redis"));
    rows.add("redis.topology", &Redis::topology, Message::tr("Topology"),
             Message::tr("One server; a primary with two replicas and three sentinels; or a "
                         "cluster of three primaries with a replica each."))
        .choices({{"single", Message::tr("One server")},
                  {"sentinel", Message::tr("Sentinel")},
                  {"cluster", Message::tr("Cluster")}});
}

} // namespace

void addDefenceSettings(SettingRows& rows) {
    addCacheSettings(rows);
    addConsistencySettings(rows);
    addLockSettings(rows);
    addLockUseSettings(rows);
    addLimiterSettings(rows);
    addBreakerSettings(rows);
    addRedisSettings(rows);
}

} // namespace cachestorm
