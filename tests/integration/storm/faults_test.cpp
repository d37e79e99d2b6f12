#include "tests/support/storms.h"

namespace cachestorm {
namespace {

TEST(Faults, ACrashFailsItsRequestsAndTheNodeComesBack) {
    const auto run = expectPassesOnBothClocks(R"(
        duration = "500ms"
        strategy = "none"
        traffic = { rate = 0, absent = 1.0 }
        app.nodes = 2
        database.query_time = "200ms"
        event = [
          { do = "burst", count = 4 },
          { at = "100ms", do = "crash", node = 2, for = "200ms" },
          { at = "200ms", do = "burst", count = 2 },
          { at = "400ms", do = "burst", count = 2 },
        ]
        expect = { requests = 8, failed = 2, not_found = 6 })");
    std::vector<int> senders;
    for (const QueryEvent& query : run->variants()[0].history().queries()) {
        if (query.kind == QueryEventKind::Sent && raw(query.request) > 4) {
            senders.push_back(raw(query.node));
        }
    }
    EXPECT_THAT(senders, testing::UnorderedElementsAre(1, 1, 1, 2));
}

TEST(Faults, WhatStopsAHolderAndWhatStopsItsWatchdog) {
    expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "100ms"
        cache.start = "cold"
        lock.lease = "300ms"
        event = [{ do = "burst" }]
        expect = { served = 1, lock_lost = 1, lock_renewals = 0 }
        variant = [
          { name = "hang", event = [{ at = "50ms", do = "hang", for = "500ms" }], expect = { lock_lost = 0, lock_renewals = 5, max_ms = 550.2 } },
          { name = "pause", event = [{ at = "50ms", do = "pause", for = "500ms" }] },
          { name = "partition", event = [{ step = "loaded", do = "partition", for = "500ms" }], expect.lock_renewals = 1 },
          { name = "evict", event = [{ step = "locked", do = "evict", what = "lock" }] },
        ])");
}

TEST(Faults, RedisThatIsSlowOrGone) {
    expectPassesOnBothClocks(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "10ms"
        event = [{ do = "burst", count = 5 }]
        variant = [
          { name = "slow", app.redis_latency = "60ms", expect = { cache_hits = 5, p50_ms = ">= 59" } },
          { name = "timeout", app = { redis_latency = "300ms", redis_timeout = "50ms" }, expect = { served = 5, db_queries = 5, lock_acquired = 0 } },
          { name = "gone", event = [{ do = "kill_redis" }], expect = { served = 5, db_queries = 5 } },
          { name = "fail", app.on_redis_error = "fail", event = [{ do = "kill_redis" }], expect = { failed = 5, redis_errors = 5 } },
        ])");
}

TEST(Faults, AFastClockRebuildsAFreshValue) {
    expectPasses(R"(
        duration = "200ms"
        strategy = "logical"
        traffic.rate = 0
        event = [{ do = "skew", node = 2, to = "10s" }, { do = "burst", count = 4 }]
        expect = { db_queries = 1, expired_reads = 0 })");
}

TEST(Faults, ExpiringAllKeysComesBeforeThatMomentsArrivals) {
    expectPassesOnBothClocks(R"(
        duration = "200ms"
        strategy = "none"
        traffic = { rate = 0, keys = 20 }
        database.query_time = "100ms"
        event = [{ at = "50ms", do = "burst", count = 30 }, { at = "50ms", do = "expire", all = true }]
        expect = { db_queries = 30, cache_hits = 0 })");
}

} // namespace
} // namespace cachestorm
