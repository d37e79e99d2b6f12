#include "tests/support/storms.h"

namespace cachestorm {
namespace {

TEST(Defences, AgainstIdsWithNoRow) {
    expectPasses(R"(
        duration = "500ms"
        strategy = "none"
        traffic = { rate = 0, absent = 1.0 }
        database.query_time = "1ms"
        event = [{ do = "burst" }, { at = "200ms", do = "burst", count = 1999 }]
        expect.not_found = 2000
        variant = [
          { name = "marker", cache.null_ttl = "1m", expect = { db_queries = 1, cache_hits = 1999 } },
          { name = "bloom", traffic.absent_ids = 1000000, cache.bloom = 0.05, expect = { db_queries = "55..150", bloom_refused = "1850..1945" } },
        ])");
}

TEST(Defences, AFailedLoadIsRemembered) {
    expectPasses(R"(
        duration = "400ms"
        traffic.rate = 0
        database.query_time = "20ms"
        cache = { start = "expired", error_ttl = "5s" }
        event = [{ do = "fail_db" }, { do = "burst" }, { at = "300ms", do = "burst", count = 9 }]
        expect = { db_queries = 1, failed = 1, degraded = 9 }
        variant = [
          { name = "none", strategy = "none" },
          { name = "mutex" },
          { name = "logical", strategy = "logical", expect = { failed = 0, degraded = 0, expired_reads = 10 } },
        ])");
}

TEST(Defences, LimitersAdmitTheirRateEachWindow) {
    expectPasses(R"(
        duration = "1300ms"
        strategy = "none"
        traffic = { rate = 0, absent = 1.0 }
        database.query_time = "1ms"
        limiter.rate = 10
        event = [{ do = "burst", count = 40 }, { at = "1250ms", do = "burst", count = 40 }]
        expect = { db_queries = 20, degraded = 60, limiter_refused = 60 }
        variant = [
          { name = "lua" },
          { name = "local", limiter.kind = "local" },
          { name = "two steps", limiter.kind = "two_step" },
          { name = "no expiry", limiter.kind = "two_step", event = [{ step = "counted", do = "hang", for = "1400ms" }], expect = { db_queries = 10, degraded = 70, limiter_refused = 70 } },
        ])");
}

TEST(Defences, ABreakerOpensProbesAndCloses) {
    const auto run = expectPasses(R"(
        duration = "800ms"
        strategy = "none"
        traffic = { rate = 0, absent = 1.0 }
        app.nodes = 1
        database.query_time = "40ms"
        breaker = { enabled = true, window = 4, open_for = "300ms" }
        event = [
          { do = "fail_db", for = "100ms" },
          { do = "burst", count = 4 },
          { at = "200ms", do = "burst", count = 3 },
          { at = "500ms", do = "burst", count = 3 },
          { at = "700ms", do = "burst", count = 3 },
        ]
        expect = { failed = 4, degraded = 5, breaker_refused = 5, not_found = 4, db_queries = 8 })");
    EXPECT_EQ(run->variants()[0].breakerTracks().at(0).back().state, ChangeKind::BreakerClosed);
}

TEST(Defences, AnOverloadedDatabaseNeverRefillsTheCacheUnlessLimited) {
    expectPasses(R"(
        duration = "1500ms"
        strategy = "none"
        traffic = { rate = 400, keys = 20 }
        database = { query_time = "20ms", capacity = 1, timeout = "150ms", pool = 1000 }
        cache.start = "cold"
        variant = [
          { name = "open", expect.error_ratio = "> 0.4" },
          { name = "limited", limiter.rate = 5, expect = { failed = 0, db_queries = 10 } },
        ])");
}

} // namespace
} // namespace cachestorm
