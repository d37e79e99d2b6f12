#include "tests/support/storms.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(Network, JitteredCommandsOfOneNodeKeepTheirOrder) {
    for (const std::string clock : {"real", "virtual"}) {
        const auto run = runStorm("clock = '" + clock + R"('
            duration = "10ms"
            strategy = "none"
            traffic = { rate = 0, absent = 1.0 }
            app = { nodes = 1, redis_latency = "0ms..40ms" }
            database = { query_time = "1ms", pool = 100 }
            event = [
              { do = "burst", count = 30 },
              { at = "1ms", do = "set", key = "app.redis_latency", to = "0ms" },
              { at = "1ms", do = "burst", count = 10 },
            ])");
        std::vector<RequestId> order;
        for (const QueryEvent& query : run->variants()[0].history().queries()) {
            if (query.kind == QueryEventKind::Sent) {
                order.push_back(query.request);
            }
        }
        EXPECT_EQ(order.size(), 40U) << clock;
        EXPECT_TRUE(std::ranges::is_sorted(order)) << clock;
    }
}

TEST(Network, APartitionHoldsAReplyThatIsOnItsWay) {
    expectPasses(R"(
        duration = "10ms"
        traffic.rate = 0
        event = [{ do = "burst" }, { at = "0.05ms", do = "partition", node = 1, for = "100ms" }]
        expect = { cache_hits = 1, redis_commands = 1, max_ms = 100.05 })");
}

TEST(Network, AGrantBehindAPartitionIsHeldAtOnceAndBelievedLater) {
    const auto run = expectPasses(R"(
        duration = "150ms"
        traffic.rate = 0
        cache.start = "cold"
        lock.lease = "100ms"
        event = [
          { do = "burst" },
          { at = "0.15ms", do = "partition", node = 1, for = "200ms" },
          { at = "120ms", do = "burst" },
        ]
        expect = { lock_acquired = 2, lock_lost = 1, db_queries = 2 })");
    const auto& events = run->variants()[0].history().locks();
    const auto first = [&](LockEventKind kind) {
        return std::ranges::find_if(events,
                                    [&](const LockEvent& event) {
                                        return event.kind == kind && event.node == NodeId{1};
                                    })
            ->at;
    };
    EXPECT_EQ(first(LockEventKind::Set), 200us);
    EXPECT_EQ(first(LockEventKind::Acquired), 200'150us);
    EXPECT_THAT(findingKinds(*run, 0), testing::Contains(FindingKind::Overlap));
}

TEST(Network, ASubscriptionOutlivesRedissDeath) {
    expectPassesOnBothClocks(R"(
        duration = "500ms"
        traffic.rate = 0
        cache.start = "cold"
        database.query_time = "600ms"
        lock = { kind = "redisson", wait = "5s" }
        event = [
          { do = "burst", count = 2 },
          { at = "50ms", do = "kill_redis", for = "50ms" },
          { at = "400ms", do = "burst" },
        ]
        expect = { served = 3, db_queries = 2, lock_lost = 1, max_ms = "< 2000" })");
}

} // namespace
} // namespace cachestorm
