#pragma once

#include "core/scenario/spread.h"
#include "core/scenario/traits.h"

namespace cachestorm {

NAMED_ENUM(ClockChoice, Auto, Real, Virtual);
NAMED_ENUM(Arrivals, Poisson, Even);
NAMED_ENUM(OnRedisError, Database, Fail);
NAMED_ENUM(DatabaseEngine, Sqlite, Mysql);
NAMED_ENUM(CacheStart, Warm, Cold, Expired, Steady);
NAMED_ENUM(OnCold, Load, NotFound, Async);
NAMED_ENUM(OnWrite, Invalidate, None, DoubleDelete, DeleteFirst, Update, Binlog);
NAMED_ENUM(LocalSync, None, Broadcast);
NAMED_ENUM(Overload, Queue, Thrash);
NAMED_ENUM(Guard, None, Token, Version);
NAMED_ENUM(LockAcquire, Atomic, TwoStep, NoTtl);
NAMED_ENUM(LockRelease, Lua, GetDel, Del);
NAMED_ENUM(OnLockTimeout, Degrade, Database);
NAMED_ENUM(LockScope, Key, Global);
NAMED_ENUM(LimiterKind, Lua, TwoStep, Local);
NAMED_ENUM(Topology, Single, Sentinel, Cluster);

/// How often a watchdog renews.
constexpr Duration renewalPeriodOf(Duration lease) {
    return lease / 3;
}

/// The part of a lease that Redlock does not count on, as the servers' clocks may differ.
constexpr Duration redlockDriftOf(Duration lease) {
    return (lease / 100) + std::chrono::milliseconds(2);
}

/// Everything one variant runs with. The initialisers are the defaults; names, ranges and help are
/// in the table of settings.
struct Settings {
    using Seconds = std::chrono::seconds;
    using Milliseconds = std::chrono::milliseconds;

    Duration duration = Seconds(10);
    std::int64_t seed = 1;
    ClockChoice clock = ClockChoice::Auto;
    StrategyKind strategy = StrategyKind::Mutex;

    struct Traffic {
        double rate = 1000;
        Arrivals arrivals = Arrivals::Poisson;
        std::int64_t users = 0;
        Spread think;
        std::int64_t keys = 1;
        double zipf = 0;
        double absent = 0;
        std::int64_t absentIds = 1;
        double writes = 0;
        Duration timeout = Seconds(10);
        std::int64_t retries = 0;
        Spread retryDelay;
    } traffic;

    struct App {
        std::int64_t nodes = 4;
        std::int64_t threads = 200;
        std::int64_t queue = 8192;
        std::int64_t rebuildThreads = 10;
        std::int64_t rebuildQueue = 1000;
        bool merge = false;
        bool nested = false;
        Spread overhead;
        Spread redisLatency;
        Duration redisTimeout = Seconds(3);
        OnRedisError onRedisError = OnRedisError::Database;
    } app;

    struct Database {
        DatabaseEngine engine = DatabaseEngine::Sqlite;
        Spread queryTime = Spread::fixed(Milliseconds(200));
        std::int64_t pool = 10;
        Duration poolTimeout = Seconds(30);
        std::int64_t capacity = 0;
        Overload overload = Overload::Queue;
        Duration timeout{};
        Spread commitTime = Spread::fixed(Milliseconds(2));
        Duration replicaLag{};
    } database;

    struct Cache {
        Duration ttl = Seconds(5);
        Duration jitter{};
        CacheStart start = CacheStart::Warm;
        OnCold onCold = OnCold::Load;
        Duration nullTtl{};
        Duration errorTtl{};
        double bloom = 0;
        Duration refreshEvery{}; ///< Zero stands for half the TTL.
        double beta = 1;
        OnWrite onWrite = OnWrite::Invalidate;
        Duration deleteDelay = Milliseconds(500);
        Guard guard = Guard::None;
        Duration localTtl{};
        LocalSync localSync = LocalSync::None;

        [[nodiscard]] Duration refreshPeriod() const {
            return refreshEvery > Duration::zero() ? refreshEvery : ttl / 2;
        }
    } cache;

    struct Lock {
        LockKind kind = LockKind::String;
        LockAcquire acquire = LockAcquire::Atomic;
        LockRelease release = LockRelease::Lua;
        Duration lease = Seconds(10);
        bool watchdog = true;
        Duration wait = Seconds(3);
        Spread retry = Spread::fixed(Milliseconds(50));
        std::int64_t retries = 0;
        OnLockTimeout onTimeout = OnLockTimeout::Degrade;
        bool doubleCheck = true;
        bool coversFill = true;
        bool releaseOnError = true;
        bool losersUnlock = false;
        bool handoff = true;
        LockScope scope = LockScope::Key;
        bool replicaAck = false;
    } lock;

    struct Limiter {
        std::int64_t rate = 0;
        LimiterKind kind = LimiterKind::Lua;
    } limiter;

    struct Breaker {
        bool enabled = false;
        Duration openFor = Seconds(1);
        double threshold = 0.5;
        std::int64_t window = 20;
    } breaker;

    struct Redis {
        Topology topology = Topology::Single;
    } redis;

    [[nodiscard]] const StrategyTraits& strategyTraits() const {
        return strategyTable()[raw(strategy)];
    }
    [[nodiscard]] const LockTraits& lockTraits() const { return lockTable()[raw(lock.kind)]; }
    [[nodiscard]] bool usesLock() const { return strategyTraits().takesLock; }
    [[nodiscard]] bool locksInRedis() const { return usesLock() && lockTraits().inRedis(); }
    [[nodiscard]] bool usesLockServers() const {
        return usesLock() && lockTraits().hasOwnServers();
    }
    [[nodiscard]] bool subscribesForLock() const { return usesLock() && lockTraits().subscribes(); }
    [[nodiscard]] bool hasLocalCache() const {
        return strategyTraits().usesCache && cache.localTtl > Duration::zero();
    }
    [[nodiscard]] bool broadcastsWrites() const {
        return hasLocalCache() && cache.localSync == LocalSync::Broadcast;
    }
    [[nodiscard]] bool subscribes() const { return subscribesForLock() || broadcastsWrites(); }
    [[nodiscard]] bool lockHasLease() const {
        return lockTraits().handWritten ? lock.acquire != LockAcquire::NoTtl
                                        : lockTraits().inRedis();
    }
    /// What a local limiter admits on a node, counted from 1. The first nodes get the remainder.
    [[nodiscard]] std::int64_t limiterShareOf(std::int64_t node) const {
        return (limiter.rate + app.nodes - node) / app.nodes;
    }
};

} // namespace cachestorm
