#include "tests/ui/window_fixture.h"

#include "ui/panels/findings_model.h"
#include "ui/panels/key_chooser.h"
#include "ui/panels/metrics_panel.h"

#include <QAbstractItemModelTester>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using Replay = Window;

TEST_F(Replay, PlaysPausesAndStepsThroughAFinishedRun) {
    runToEnd(busyScenario("600ms"));
    const Playback& playback = m_session->playback();
    for (int presses = 0; presses < 12; ++presses) {
        press(Qt::Key_BracketLeft);
    }
    EXPECT_EQ(playback.speed(), Playback::slowest);
    press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return playback.playhead() > Time::zero(); }));
    press(Qt::Key_Space);
    EXPECT_FALSE(playback.playing());
    EXPECT_LT(playback.playhead(), 100ms);

    const Time paused = *playback.playhead();
    press(Qt::Key_Period);
    const Time first = *playback.playhead();
    press(Qt::Key_Period);
    EXPECT_GT(first, paused);
    const Time second = *playback.playhead();
    EXPECT_GT(second, first);
    press(Qt::Key_Comma);
    EXPECT_LT(playback.playhead(), second);
    EXPECT_GE(playback.playhead(), first);

    chooseInMenu("10×");
    EXPECT_TRUE(eventually([&] { return !playback.playing(); }));
    EXPECT_EQ(playback.playhead(), m_session->run()->end());
    press(Qt::Key_Escape);
    EXPECT_EQ(playback.playhead(), std::nullopt);
}

TEST_F(Replay, MetricsFollowTheSelectionAndAPinnedRunStaysBesideTheNext) {
    runToEnd(busyScenario("400ms"));
    press(Qt::Key_M);
    auto* table = find<MetricsPanel>();
    const auto shownRequests = [table](int column) {
        const QString label = toQString(infoOf(Metric::Requests).label);
        return table->findItems(label, Qt::MatchExactly).first()->text(column).toDouble();
    };
    const double all = variant(0).metrics()[Metric::Requests];
    EXPECT_EQ(shownRequests(1), all);
    m_session->view().setSelection(TimeRange{100ms, 200ms});
    EXPECT_EQ(shownRequests(1), variant(0).metrics({100ms, 200ms})[Metric::Requests]);

    press(Qt::Key_P, Qt::ControlModifier);
    runToEnd(busyScenario("200ms"));
    ASSERT_EQ(table->columnCount(), 5);
    EXPECT_EQ(shownRequests(3), all);
    EXPECT_LT(shownRequests(1), all);
}

TEST_F(Replay, ADragWithShiftSelectsARangeThatSpaceReplays) {
    runToEnd(busyScenario("400ms"));
    auto* timeline = find<TimelineView>();
    const QPoint from(timeline->width() / 4, timeline->height() / 2);
    QTest::mousePress(timeline, Qt::LeftButton, Qt::ShiftModifier, from);
    QTest::mouseMove(timeline, from + QPoint(80, 0));
    QTest::mouseRelease(timeline, Qt::LeftButton, Qt::ShiftModifier, from + QPoint(80, 0));
    const std::optional<TimeRange> selected = m_session->view().selection();
    ASSERT_TRUE(selected);
    press(Qt::Key_Space);
    EXPECT_GE(m_session->playback().playhead(), selected->from);
    ASSERT_TRUE(eventually([&] { return !m_session->playback().playing(); }));
    EXPECT_EQ(m_session->playback().playhead(), selected->to);
}

TEST_F(Replay, WithManyKeysTheLockTracksFollowTheChosenOne) {
    EXPECT_FALSE(find<KeyChooser>()->isVisible());
    Scenario scenario = busyScenario("300ms");
    scenario.setEverywhere("traffic.keys", std::int64_t{5});
    runToEnd(scenario);
    click(find<KeyChooser>());
    QAbstractItemView* list = find<KeyChooser>()->view();
    QTest::keyClick(list, Qt::Key_Down);
    QTest::keyClick(list, Qt::Key_Return);
    EXPECT_EQ(m_session->view().key(), variant(0).troubledKeys(1).front());
}

TEST_F(Replay, TheFindingsModelStaysSoundWhileARunGrows) {
    FindingsModel model;
    const QAbstractItemModelTester tester(&model,
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    QObject::connect(m_session.get(), &Session::runGrew, &model,
                     [&] { model.update(m_session->run().get()); });
    runToEnd(busyScenario("700ms"));
    model.update(m_session->run().get());
    EXPECT_TRUE(std::ranges::count(variant(1).findings(), FindingKind::Stampede, &Finding::kind));
    EXPECT_EQ(model.rowCount(), variant(0).findings().size() + variant(1).findings().size());
    model.update(nullptr);
    EXPECT_EQ(model.rowCount(), 0);
}

} // namespace
} // namespace cachestorm
