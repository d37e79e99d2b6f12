#include "tests/support/storms.h"

namespace cachestorm {
namespace {

TEST(Strategies, ABurstOnAnExpiredKey) {
    const auto run = expectPassesOnBothClocks(R"(
        duration = "100ms"
        traffic.rate = 0
        database = { query_time = "150ms", pool = 25 }
        cache.start = "expired"
        event = [{ do = "burst", count = 100 }]
        expect = { requests = 100, served = 100 }
        variant = [
          { name = "none", strategy = "none", expect = { db_queries = 100, db_peak = 100, redis_commands = 200 } },
          { name = "mutex", expect = { db_queries = 1, waited = 99, cache_hits = 0, max_ms = ">= 150" } },
          { name = "logical", strategy = "logical", expect = { db_queries = 1, expired_reads = 100, cache_hits = 100, waited = 0 } },
          { name = "merged", strategy = "none", app.merge = true, expect = { db_queries = 4, waited = 96 } },
        ])");
    EXPECT_THAT(findingKinds(*run, 0), testing::Contains(FindingKind::Stampede));
    EXPECT_THAT(findingKinds(*run, 1), testing::IsEmpty());
}

TEST(Strategies, LogicalExpiryWithNoValue) {
    expectPassesOnBothClocks(R"(
        duration = "400ms"
        strategy = "logical"
        traffic.rate = 0
        database.query_time = "100ms"
        cache.start = "cold"
        event = [{ do = "burst", count = 10 }, { at = "350ms", do = "burst", count = 5 }]
        variant = [
          { name = "load", expect = { served = 15, waited = 9, db_queries = 1 } },
          { name = "not found", cache.on_cold = "not_found", expect = { not_found = 15, db_queries = 0 } },
          { name = "async", cache.on_cold = "async", expect = { degraded = 10, served = 5, db_queries = 1 } },
        ])");
}

TEST(Strategies, ARebuildThatFailsOrIsRejectedUnlocks) {
    expectPasses(R"(
        duration = "400ms"
        strategy = "logical"
        traffic.rate = 0
        database.query_time = "100ms"
        cache.start = "expired"
        event = [{ do = "burst" }, { at = "250ms", do = "burst" }]
        [[variant]]
        name = "fails"
        event = [{ do = "fail_db" }]
        expect = { lock_acquired = 2, db_queries = 2, served = 2 }
        [[variant]]
        name = "rejected"
        traffic.keys = 1000
        database.query_time = "5s"
        app = { nodes = 1, rebuild_threads = 1, rebuild_queue = 0 }
        event = [
          { at = "50ms", do = "set", key = "traffic.zipf", to = 4 },
          { at = "100ms", do = "burst", count = 1 },
        ]
        expect = { lock_acquired = 3, lock_refused = 0, db_queries = 1, rebuilds_rejected = 2 })");
}

TEST(Strategies, RefreshMovesOnWhenItsNodeDies) {
    const auto run = expectPasses(R"(
        duration = "900ms"
        strategy = "refresh"
        traffic = { rate = 0, keys = 3 }
        database.query_time = "20ms"
        cache.refresh_every = "250ms"
        event = [{ at = "400ms", do = "crash", node = 1 }]
        expect = { db_queries = 9, lock_acquired = 0 })");
    EXPECT_EQ(run->variants()[0].history().queries().front().node, NodeId{1});
    EXPECT_EQ(run->variants()[0].history().queries().back().node, NodeId{2});
}

TEST(Strategies, AWriteIsStaleUntilItsValueGoes) {
    expectPasses(R"(
        duration = "200ms"
        traffic.rate = 0
        database.query_time = "100ms"
        event = [{ at = "50ms", do = "write" }, { at = "100ms", do = "burst", count = 10 }]
        variant = [
          { name = "kept", cache.on_write = "none", expect = { stale_reads = 10, stale_window_ms = 48.1 } },
          { name = "deleted", expect = { stale_reads = 0, db_queries = 1 } },
          { name = "marked", strategy = "logical", expect = { stale_reads = 10, expired_reads = 10 } },
        ])");
}

TEST(Strategies, AFillThatRacesAWrite) {
    expectPasses(R"(
        duration = "600ms"
        traffic.rate = 0
        database.query_time = "20ms"
        cache = { start = "cold", delete_delay = "150ms" }
        event = [{ do = "burst" }, { step = "loaded", do = "write" }, { at = "500ms", do = "burst" }]
        variant = [
          { name = "delete", expect = { stale_reads = 1, db_queries = 1 } },
          { name = "twice", cache.on_write = "double_delete", expect = { stale_reads = 0, db_queries = 2 } },
          { name = "guard", cache.guard = "version", expect = { stale_reads = 0, db_queries = 2, served = 2 } },
        ])");
}

} // namespace
} // namespace cachestorm
