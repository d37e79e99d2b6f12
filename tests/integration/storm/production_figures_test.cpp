// The figures that the lessons and the interview questions give for production, each from a run.

#include "tests/support/storms.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

TEST(ProductionFigures, ThreadsLimitTheQueriesOfAHotKey) {
    expectPasses(R"(
        duration = "400ms"
        strategy = "none"
        traffic = { rate = 10000, arrivals = "even", timeout = "30s" }
        database.query_time = "300ms"
        cache = { ttl = "30m", start = "cold" }
        variant = [
          { name = "200 threads", expect.db_queries = 800 },
          { name = "no limit", app.threads = 10000, expect.db_queries = "2990..3010" },
        ])");
}

TEST(ProductionFigures, AMillisecondBetweenUnlockAndFillIsEnough) {
    expectPasses(R"(
        duration = "200ms"
        traffic.rate = 500
        database.query_time = "150ms"
        cache = { ttl = "30m", start = "cold" }
        lock = { kind = "redisson", covers_fill = false }
        event = [{ step = "unlocked", do = "hang", for = "1ms" }]
        expect.db_queries = 2)");
}

TEST(ProductionFigures, EarlyWaitersTimeOutAfterACrash) {
    expectPasses(R"(
        duration = "31s"
        traffic = { rate = 1, arrivals = "even" }
        cache = { ttl = "30m", start = "cold" }
        event = [{ step = "locked", do = "crash" }]
        variant = [
          { name = "best", lock = { lease = "10s", wait = "5s" }, expect.degraded = "4..6" },
          { name = "worst", lock = { lease = "30s", wait = "3s" }, expect.degraded = "26..28" },
        ])");
}

TEST(ProductionFigures, ALateUnlockDeletesTheNextHoldersLock) {
    expectPasses(R"(
        duration = "11s"
        strategy = "counter"
        traffic = { rate = 0, timeout = "30s" }
        lock = { lease = "10s", watchdog = false, wait = "0s" }
        event = [{ do = "burst", count = 1 }, { at = "10002ms", do = "burst", count = 1 }]
        expect.lock_wrong_deletes = 1

        [[variant]]
        name = "15 s of work"
        lock.release = "del"
        database.query_time = "15s"

        [[variant]]
        name = "a stall of a few milliseconds"
        lock.release = "get_del"
        database.query_time = "9994ms"
        event = [{ step = "unlock_checked", do = "hang", for = "8ms" }])");
}

TEST(ProductionFigures, TheWatchdogRenewsAStuckHoldersLockEveryTenSeconds) {
    expectPasses(R"(
        duration = "125s"
        traffic.rate = 0
        cache.start = "cold"
        lock = { kind = "redisson", lease = "30s" }
        event = [{ do = "burst", count = 1 }, { step = "locked", do = "hang" }]
        expect.lock_renewals = 12)");
}

TEST(ProductionFigures, APauseLosesTheLockAfterTwentyToThirtySeconds) {
    constexpr auto pausing = R"(
        duration = "45s"
        traffic = {{ rate = 0, timeout = "100s" }}
        database.query_time = "15s"
        cache.start = "cold"
        lock = {{ kind = "redisson", lease = "30s", wait = "60s" }}
        event = [{{ do = "burst", count = 2 }}, {{ at = "{}", do = "pause", node = 1, for = "{}" }}]
        expect.lock_lost = {})";
    expectPasses(fmt::format(pausing, "9.9s", "19.5s", 0));
    expectPasses(fmt::format(pausing, "9.9s", "21s", 1));
    expectPasses(fmt::format(pausing, "10.1s", "29s", 0));
    expectPasses(fmt::format(pausing, "10.1s", "31s", 1));
}

TEST(ProductionFigures, AnOvertakenFillStaysForTheWholeTtl) {
    expectPasses(R"(
        duration = "31m"
        traffic = { rate = 0.1, arrivals = "even" }
        database.query_time = "400ms"
        cache = { ttl = "30m", start = "cold" }
        event = [{ at = "200ms", do = "write" }]
        expect.stale_window_ms = "1799000..1801000")");
}

TEST(ProductionFigures, WaitersAreRateTimesLoadTime) {
    expectPasses(R"(
        duration = "500ms"
        app = { nodes = 1, threads = 1000 }
        traffic = { rate = 500, arrivals = "even" }
        database.query_time = "400ms"
        cache.start = "cold"
        expect.threads_peak = "200..205")");
}

TEST(ProductionFigures, PollingIsWaitersOverSleep) {
    expectPasses(R"(
        duration = "1s"
        traffic.rate = 0
        database.query_time = "1s"
        cache.start = "cold"
        event = [{ do = "burst", count = 201 }]
        expect.lock_refused = 4000)");
}

} // namespace
} // namespace cachestorm
