#include "tests/support/storms.h"

namespace cachestorm {
namespace {

using testing::Contains;
using testing::Not;

TEST(Locks, AWatchdogKeepsALeaseShorterThanTheLoad) {
    const auto run = expectPasses(R"(
        duration = "500ms"
        traffic.rate = 0
        database.query_time = "700ms"
        cache.start = "cold"
        lock.lease = "300ms"
        event = [{ do = "burst" }, { at = "450ms", do = "burst" }]
        expect = { db_queries = 1, lock_lost = 0, lock_overlap_ms = 0, lock_renewals = 6 }
        variant = [
          { name = "off", lock.watchdog = false, expect = { db_queries = 2, lock_lost = 2, lock_overlap_ms = 250.2, lock_renewals = 0 } },
          { name = "string" },
          { name = "redisson", lock.kind = "redisson" },
          { name = "redlock", lock.kind = "redlock" },
        ])");
    EXPECT_THAT(findingKinds(*run, 0),
                testing::IsSupersetOf({FindingKind::Overlap, FindingKind::LockLost}));
    EXPECT_THAT(findingKinds(*run, 1), testing::IsEmpty());
}

TEST(Locks, OnlyAnAtomicReleaseSparesTheNextHolder) {
    const auto run = expectPassesOnBothClocks(R"(
        duration = "500ms"
        strategy = "counter"
        traffic.rate = 0
        database.query_time = "300ms"
        lock = { lease = "400ms", watchdog = false, wait = "0s" }
        event = [{ do = "burst" }, { at = "480ms", do = "burst" }]
        [[variant]]
        name = "del"
        lock.release = "del"
        event = [{ step = "loaded", do = "hang", for = "300ms" }]
        expect = { lock_wrong_deletes = 1, lost_updates = 1 }
        [[variant]]
        name = "get, del"
        lock.release = "get_del"
        event = [{ step = "unlock_checked", do = "hang", for = "300ms" }]
        expect = { lock_wrong_deletes = 1, lost_updates = 0 }
        [[variant]]
        name = "lua"
        event = [{ step = "filled", do = "hang", for = "300ms" }]
        expect = { lock_wrong_deletes = 0, lock_lost = 1 })");
    EXPECT_THAT(findingKinds(*run, 0),
                testing::IsSupersetOf({FindingKind::WrongDelete, FindingKind::LostUpdate}));
    EXPECT_THAT(findingKinds(*run, 2), Not(Contains(FindingKind::WrongDelete)));
}

TEST(Locks, ADeadHoldersLockGoesOnlyWithATtl) {
    const auto run = expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "10ms"
        cache.start = "cold"
        lock = { lease = "200ms", wait = "700ms" }
        event = [{ do = "burst" }, { at = "50ms", do = "burst" }]
        expect = { failed = 1, degraded = 1 }
        variant = [
          { name = "no ttl", lock.acquire = "no_ttl", event = [{ step = "locked", do = "crash" }] },
          { name = "two steps", lock.acquire = "two_step", event = [{ step = "lock_set", do = "crash" }] },
          { name = "atomic", event = [{ step = "locked", do = "crash" }], expect = { degraded = 0, max_ms = 211.3 } },
          { name = "redisson", lock.kind = "redisson", event = [{ step = "locked", do = "crash" }], expect = { degraded = 0, lock_refused = 3 } },
        ])");
    EXPECT_THAT(findingKinds(*run, 0), Contains(FindingKind::Deadlock));
    EXPECT_THAT(findingKinds(*run, 1), Contains(FindingKind::Deadlock));
    EXPECT_THAT(findingKinds(*run, 2), Not(Contains(FindingKind::Deadlock)));
}

TEST(Locks, WaitersOfEachKind) {
    expectPassesOnBothClocks(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "150ms"
        cache.start = "cold"
        event = [{ do = "burst", count = 8 }]
        expect.lock_overlap_ms = 0
        variant = [
          { name = "local", lock.kind = "local", expect = { db_queries = 4, lock_acquired = 8, waited = 4 } },
          { name = "redisson", lock.kind = "redisson", expect = { db_queries = 1, lock_acquired = 8, waited = 7 } },
          { name = "two retries", lock = { retries = 2, retry = "5ms" }, expect = { lock_refused = 21, degraded = 7 } },
          { name = "fall back", lock = { wait = "0s", on_timeout = "database" }, expect = { db_queries = 8, waited = 0 } },
        ])");
}

TEST(Locks, AGlobalLockLoadsOneKeyAtATime) {
    expectPasses(R"(
        duration = "100ms"
        traffic = { rate = 0, keys = 100000 }
        database.query_time = "50ms"
        cache.start = "cold"
        lock.kind = "redisson"
        event = [{ do = "burst", count = 4 }]
        expect.db_queries = 4
        variant = [
          { name = "key", expect.db_peak = 4 },
          { name = "global", lock.scope = "global", expect.db_peak = 1 },
        ])");
}

TEST(Locks, OnlyAReentrantLockCanBeTakenTwice) {
    const auto run = expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        app.nested = true
        database.query_time = "10ms"
        cache.start = "cold"
        lock.wait = "100ms"
        event = [{ do = "burst" }]
        expect.lock_acquired = 1
        variant = [
          { name = "string", expect = { degraded = 1, db_queries = 0 } },
          { name = "redisson", lock.kind = "redisson", expect = { served = 1, redis_commands = 7, lock_lost = 0 } },
          { name = "local", lock.kind = "local", expect.served = 1 },
        ])");
    EXPECT_THAT(findingKinds(*run, 0), Contains(FindingKind::Deadlock));
}

TEST(Locks, TheWatchdogRenewsALeakedLock) {
    const auto run = expectPasses(R"(
        duration = "900ms"
        strategy = "logical"
        traffic = { rate = 100, arrivals = "even" }
        database.query_time = "20ms"
        cache = { ttl = "100ms", start = "expired" }
        lock = { kind = "redisson", lease = "300ms" }
        expect = { db_queries = 1, lock_renewals = 8 }
        variant = [
          { name = "pool thread", lock.handoff = false, expect.db_queries = 3 },
          { name = "no finally", lock.release_on_error = false, event = [{ do = "fail_db", for = "10ms" }] },
        ])");
    EXPECT_THAT(findingKinds(*run, 0), Contains(FindingKind::Deadlock));
    EXPECT_THAT(findingKinds(*run, 1), Contains(FindingKind::Deadlock));
}

TEST(Locks, AFencingTokenRefusesAPausedHoldersFill) {
    expectPassesOnBothClocks(R"(
        duration = "400ms"
        traffic.rate = 0
        database.query_time = "20ms"
        cache = { start = "cold", on_write = "none", guard = "token" }
        lock.lease = "150ms"
        event = [
          { do = "burst" },
          { step = "loaded", do = "pause", for = "600ms" },
          { at = "100ms", do = "write" },
          { at = "300ms", do = "burst" },
        ]
        expect = { db_queries = 2, served = 2, lock_lost = 1, stale_overwrites = 0 }
        variant = [
          { name = "unfenced", cache.guard = "none", expect.stale_overwrites = 1 },
          { name = "string" },
          { name = "redisson", lock.kind = "redisson" },
          { name = "redlock", lock.kind = "redlock" },
        ])");
}

TEST(Locks, RedlockNeedsAMajority) {
    expectPassesOnBothClocks(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "10ms"
        cache.start = "cold"
        lock = { kind = "redlock", wait = "200ms" }
        event = [{ do = "burst" }]
        variant = [
          { name = "two down", event = [{ do = "kill_redis", count = 2 }], expect.served = 1 },
          { name = "three down", event = [{ do = "kill_redis", count = 3 }], expect = { degraded = 1, lock_acquired = 0 } },
        ])");
}

} // namespace
} // namespace cachestorm
