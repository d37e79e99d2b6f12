#include "tests/support/storms.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(Traffic, VariantsGetTheSameArrivalsFromOneSeed) {
    const auto run = expectPasses(R"(
        duration = "400ms"
        traffic = { rate = 5000, keys = 50, zipf = 1.1, absent = 0.1 }
        database.query_time = "0ms..2ms"
        expect = { requests = "1800..2200", not_found = "130..270", failed = 0 }
        variant = [{ name = "a", strategy = "none" }, { name = "b", strategy = "xfetch" }])");
    for (const Metric metric : {Metric::Requests, Metric::NotFound}) {
        EXPECT_EQ(run->variants()[0].metrics()[metric], run->variants()[1].metrics()[metric]);
    }
}

TEST(Traffic, AChangedRateGoesBackAfterItsTime) {
    expectPasses(R"(
        duration = "300ms"
        traffic = { rate = 100, arrivals = "even" }
        event = [{ at = "100ms", do = "set", key = "traffic.rate", to = 1000, for = "100ms" }]
        expect.requests = 120)");
}

TEST(Traffic, AClosedLoopHasOneRequestForEachUser) {
    expectPasses(R"(
        duration = "300ms"
        traffic.users = 7
        variant = [
          { name = "eager", expect = { threads_peak = 7, requests = 21000, failed = 0 } },
          { name = "thinking", traffic.think = "120ms", expect.requests = 14 },
        ])");
}

TEST(Traffic, ThreadsQueuesAndPoolsAreBounded) {
    const auto run = expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        app.nodes = 1
        database.query_time = "400ms"
        cache.start = "cold"
        event = [{ do = "burst", count = 20 }]
        variant = [
          { name = "queue", app = { threads = 5, queue = 10 }, expect = { failed = 5, served = 15, threads_peak = 5 } },
          { name = "pool", strategy = "none", database.pool_timeout = "100ms", expect = { failed = 10, db_peak = 10 } },
          { name = "caller", traffic.timeout = "100ms", expect = { failed = 20, max_ms = 100 } },
        ])");
    EXPECT_THAT(findingKinds(*run, 0), testing::Contains(FindingKind::ThreadsExhausted));
}

TEST(Traffic, ManyWarmKeysAreAllFilledAtTimeZero) {
    expectPassesOnBothClocks(R"(
        duration = "700ms"
        traffic = { rate = 0, keys = 60000 }
        database.query_time = "1ms"
        cache.ttl = "400ms"
        event = [{ at = "250ms", do = "burst", count = 100 }, { at = "550ms", do = "burst", count = 100 }]
        expect = { cache_hits = "100..101", db_queries = "99..100" })");
}

TEST(Traffic, MoreLoadThanTheMachineCanMakeIsDisturbed) {
    ServerProvider servers;
    cachestorm::Run run(parseScenario("duration = '1500ms'\ntraffic.rate = 10000000\n"
                                      "app = { threads = 10, queue = 10 }\ntraffic.keys = 100000",
                                      "test"));
    Storm(run, servers).wait();
    EXPECT_TRUE(run.disturbed());
    EXPECT_LT(run.end(), 10s);
}

} // namespace
} // namespace cachestorm
