#include "tests/support/history_builder.h"
#include "ui/session/moments.h"

#include <gtest/gtest.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(NextMoment, FollowsTheChosenKeyOrElseTheMostTroubled) {
    HistoryBuilder history;
    history.grant(100ms, 1, 10s);
    history.key = KeyId{2};
    history.grant(300ms, 2, 50ms);
    history.release(500ms, 2, LockEventKind::NotDeleted);
    cachestorm::Run run(parseScenario("traffic.keys = 2", "test"));
    run.append(0, history.until(1s));

    EXPECT_EQ(nextMoment(run, KeyId::Hot, 0ms, Towards::End), 100ms);
    EXPECT_EQ(nextMoment(run, {}, 0ms, Towards::End), 300ms);
    EXPECT_EQ(nextMoment(run, {}, 300ms, Towards::Start), std::nullopt);
}

} // namespace

} // namespace cachestorm
