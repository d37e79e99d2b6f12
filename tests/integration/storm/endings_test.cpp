#include "tests/support/storms.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using testing::HasSubstr;

TEST(Endings, RequestsUnderWayAtAStopAreUnfinishedAndNoError) {
    cachestorm::Run run(parseScenario("duration = '20s'\ntraffic.rate = 100\ncache.start = "
                                      "'cold'\ndatabase.query_time = '10s'\nlock.wait = '10s'",
                                      "test"));
    ServerProvider servers;
    Storm storm(run, servers);
    storm.wait([&](Storm::Phase) {
        if (run.variants()[0].metrics()[Metric::Waited] > 0) {
            storm.stop();
        }
    });
    const Metrics metrics = run.variants()[0].metrics();
    EXPECT_GT(metrics[Metric::Unfinished], 1);
    EXPECT_EQ(metrics[Metric::Unfinished], metrics[Metric::Requests]);
    EXPECT_EQ(metrics[Metric::Failed] + metrics[Metric::ErrorRatio], 0);
}

TEST(Endings, AFullHistoryInterruptsTheRunAndKeepsItsResults) {
    cachestorm::Run run(parseScenario("duration = '60s'", "test"));
    ServerProvider servers;
    Storm(run, servers, ClockKind::Real, 30'000).wait();
    EXPECT_TRUE(run.recording().info.interrupted);
    EXPECT_GT(run.variants()[0].metrics()[Metric::Served], 0);
    EXPECT_THAT(toJson(run), HasSubstr("reached the limit"));
}

TEST(Endings, TheFirstRedisErrorIsReported) {
    const auto run = runStorm(
        "duration = '100ms'\napp.redis_timeout = '20ms'\n[[event]]\ndo = 'partition'\nnode = 1");
    ASSERT_EQ(run->notices().size(), 1U);
    EXPECT_THAT(run->notices()[0].english(), HasSubstr("timed out"));
}

} // namespace
} // namespace cachestorm
