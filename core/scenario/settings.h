#pragma once

#include "core/scenario/spread.h"

namespace cachestorm {

enum class StrategyKind : std::uint8_t { None, Mutex, Logical, Refresh, XFetch, Counter };
enum class Arrivals : std::uint8_t { Poisson, Even };
enum class OnRedisError : std::uint8_t { Database, Fail };
enum class DatabaseEngine : std::uint8_t { Sqlite, Mysql };
enum class CacheStart : std::uint8_t { Warm, Cold, Expired };
enum class OnCold : std::uint8_t { Load, NotFound, Async };
enum class OnWrite : std::uint8_t { Invalidate, None, DoubleDelete };
enum class Guard : std::uint8_t { None, Token, Version };
enum class LockKind : std::uint8_t { Local, String, Redisson, Redlock };
enum class LockAcquire : std::uint8_t { Atomic, TwoStep, NoTtl };
enum class LockRelease : std::uint8_t { Lua, GetDel, Del };
enum class OnLockTimeout : std::uint8_t { Degrade, Database };
enum class LockScope : std::uint8_t { Key, Global };
enum class LimiterKind : std::uint8_t { Lua, TwoStep, Local };
enum class Topology : std::uint8_t { Single, Sentinel, Cluster };

inline constexpr int redlockServers = 5;
inline constexpr int redlockQuorum = (redlockServers / 2) + 1;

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
    } traffic;

    struct App {
        std::int64_t nodes = 4;
        std::int64_t threads = 200;
        std::int64_t queue = 8192;
        std::int64_t rebuildThreads = 10;
        std::int64_t rebuildQueue = 1000;
        bool merge = false;
        bool nested = false;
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
        Duration timeout{};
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

    [[nodiscard]] bool usesLock() const {
        return strategy != StrategyKind::None && strategy != StrategyKind::XFetch;
    }
    [[nodiscard]] bool locksWith(LockKind kind) const { return usesLock() && lock.kind == kind; }
    [[nodiscard]] bool locksInRedis() const { return usesLock() && lock.kind != LockKind::Local; }
    /// What a local limiter admits on a node, counted from 1. The first nodes get the remainder.
    [[nodiscard]] std::int64_t limiterShareOf(std::int64_t node) const {
        return (limiter.rate + app.nodes - node) / app.nodes;
    }
};

} // namespace cachestorm
