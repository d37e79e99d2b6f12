#include "ui/text/caption.h"
#include "ui/timeline/time_scale.h"

#include <gtest/gtest.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(TimeScale, MapsTimesToPixelsAndBack) {
    const TimeScale scale{{2s, 6s}, 100, 800};
    EXPECT_EQ(scale.x(2s), 100);
    EXPECT_EQ(scale.x(3s), 300);
    EXPECT_EQ(scale.x(6s), 900);
    EXPECT_EQ(scale.timeAt(500), 4s);
    EXPECT_EQ(scale.timeAt(0), 1500ms);
    EXPECT_EQ(scale.lengthOf(2), 10ms);
}

TEST(TimeScale, KeepsEveryMicrosecondApartLateInALongRun) {
    const TimeScale scale{{24h, 24h + 50us}, 0, 1000};
    for (Time at = scale.range.from; at <= scale.range.to; ++at) {
        EXPECT_EQ(scale.timeAt(scale.x(at)), at);
    }
    EXPECT_EQ(scale.lengthOf(1), 1us);
}

TEST(TimeScale, BucketsAreMadeOfWholeWindows) {
    EXPECT_EQ(bucketStep(1us), bucketLength);
    for (Duration wanted = 11ms; wanted < 1h; wanted += wanted / 3) {
        const Duration step = bucketStep(wanted);
        EXPECT_GE(step, wanted);
        EXPECT_LE(step, wanted * 2.5);
        EXPECT_EQ(step % windowLength, 0us);
    }
}

TEST(TimeScale, AxesEndOnRoundNumbers) {
    EXPECT_EQ(tickStep(130ms), 200ms);
    EXPECT_EQ(axisTop(0), 1);
    EXPECT_EQ(axisTop(3), 3);
    EXPECT_EQ(axisTop(1001), 1200);
    EXPECT_EQ(axisTop(81), 100);
}

TEST(TimeScale, ARangeIsMovedBeforeItIsShortened) {
    EXPECT_EQ(keptWithin({-1s, 1s}, {0s, 5s}), (TimeRange{0s, 2s}));
    EXPECT_EQ(keptWithin({4s, 6s}, {0s, 5s}), (TimeRange{3s, 5s}));
    EXPECT_EQ(keptWithin({1s, 9s}, {0s, 5s}), (TimeRange{0s, 5s}));
}

TEST(TimeScale, MomentsHaveTheDecimalsOfTheirStep) {
    EXPECT_EQ(Caption::moment(2s, 1s), "2 s");
    EXPECT_EQ(Caption::moment(2500ms, 500ms), "2.5 s");
    EXPECT_EQ(Caption::moment(2s + 20us, 20us), "2.00002 s");
}

} // namespace
} // namespace cachestorm
