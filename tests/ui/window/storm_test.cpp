#include "tests/ui/window_fixture.h"

#include "tests/support/processes.h"
#include "ui/session/injections.h"
#include "ui/window/banner.h"

#include <QLabel>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

bool hasFinding(const Analysis& variant, FindingKind kind) {
    return std::ranges::count(variant.findings(), kind, &Finding::kind) > 0;
}

qsizetype openDescriptors() {
    return QDir("/proc/self/fd").entryList(QDir::AllEntries | QDir::System).size();
}

std::size_t childProcesses() {
    return childrenOf(QCoreApplication::applicationPid()).size();
}

TEST_F(Window, PausingTheHolderOfTheOpeningStormGivesASecondHolderAndAFinding) {
    ASSERT_TRUE(m_session->open("opening"));
    click(toolButton("Run"));
    ASSERT_TRUE(reaches(State::Running)) << m_session->problem().english();

    press(Qt::Key_P);
    EXPECT_TRUE(eventually([&] { return find<QLabel>("notice")->text().contains("next holder"); }));
    ASSERT_TRUE(eventually([&] {
        return hasFinding(variant(1), FindingKind::LockLost) &&
               hasFinding(variant(1), FindingKind::Overlap) && m_session->armed().empty();
    }));
    const LockTrack& lock = variant(1).lockTrack(KeyId::Hot);
    ASSERT_GE(lock.lanes.size(), 2U);
    EXPECT_TRUE(std::ranges::any_of(lock.lanes[0], &LockSpan::lost));

    auto* list = find<QListView>("findings");
    const auto overlaps =
        *std::ranges::find(variant(1).findings(), FindingKind::Overlap, &Finding::kind);
    for (int presses = 0; !m_session->view().pick() || m_session->view().pick()->at != overlaps.at;
         ++presses) {
        ASSERT_LT(presses, 20);
        press(Qt::Key_N);
    }
    EXPECT_EQ(m_session->view().pick()->request, overlaps.requests.front());
    EXPECT_TRUE(find<TimelineView>()->visibleRange().contains(overlaps.at));
    EXPECT_FALSE(find<TimelineView>()->following());

    const QPersistentModelIndex chosen = list->currentIndex();
    const Time now = m_session->run()->end();
    ASSERT_TRUE(eventually([&] { return m_session->run()->end() > now + 500ms; }));
    EXPECT_THAT(list->selectionModel()->selectedIndexes(), testing::ElementsAre(chosen));
}

TEST_F(Window, InjectedEventsAreSavedAsPlayed) {
    runUntilData(busyScenario());
    press(Qt::Key_W);
    click(toolButton("Slow DB"));
    ASSERT_TRUE(eventually([&] { return m_session->armed().empty(); }));
    EXPECT_EQ(variant(1).settingsAt(m_session->run()->end()).database.queryTime,
              Spread::fixed(500ms));

    chooseFile(inFolder("played"));
    chooseInMenu("Save the scenario as played…");
    const std::vector<Variant> saved = loadScenario(m_folder.path() / "played.toml").resolve();
    ASSERT_EQ(saved.at(0).events.size(), 2U);
    EXPECT_EQ(saved[0].events[0].kind, EventKind::Write);
    EXPECT_EQ(saved[0].events[1].key, "database.query_time");
}

TEST_F(Window, AnEventGoesToTheVariantsThatItSuitsOrIsExplained) {
    runUntilData(busyScenario());
    press(Qt::Key_L);
    ASSERT_TRUE(eventually([&] { return !variant(0).history().firedEvents().empty(); }));
    EXPECT_TRUE(m_session->armed().empty());
    EXPECT_TRUE(m_session->problem().empty());

    press(Qt::Key_C);
    EXPECT_TRUE(find<Banner>()->isVisible());
    EXPECT_THAT(m_session->problem().english(), testing::HasSubstr("replicas"));
    EXPECT_EQ(m_session->state(), State::Running);
}

TEST_F(Window, TheInjectDialogChoosesVariantStepAndLength) {
    runUntilData(busyScenario());
    onDialog([this](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QComboBox*>("what"), "Hang");
        QTest::keyClicks(dialog.findChild<QComboBox*>("variant"), "Bare");
        QTest::keyClick(dialog.findChild<QComboBox*>("step"), Qt::Key_Down);
        auto* length = dialog.findChild<QLineEdit*>("length");
        typeInto(length, "soon");
        QTest::keyClick(length, Qt::Key_Return);
        EXPECT_TRUE(dialog.isVisible());
        typeInto(length, "120 ms");
        QTest::keyClick(length, Qt::Key_Return);
    });
    press(Qt::Key_I);

    ASSERT_TRUE(eventually([&] { return !variant(1).history().firedEvents().empty(); }));
    const Event& event = variant(1).history().firedEvents().front().event;
    EXPECT_EQ(event.kind, EventKind::Hang);
    EXPECT_EQ(event.step, Step::Missed);
    EXPECT_EQ(event.length, 120ms);
    EXPECT_TRUE(variant(0).history().firedEvents().empty());
}

TEST_F(Window, SpacePausesTheViewWhileTheStormGoesOn) {
    runUntilData(busyScenario());
    press(Qt::Key_Space);
    EXPECT_FALSE(find<TimelineView>()->following());
    EXPECT_TRUE(find<QLabel>("activity")->text().contains("paused"));
    const Time paused = m_session->run()->end();
    EXPECT_TRUE(eventually([&] { return m_session->run()->end() > paused; }));
    press(Qt::Key_End);
    EXPECT_TRUE(find<TimelineView>()->following());
}

TEST_F(Window, RunStraightAfterStopStartsAgain) {
    runUntilData(busyScenario());
    const auto first = m_session->run();
    press(Qt::Key_R, Qt::ControlModifier);
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Running));
    EXPECT_NE(m_session->run(), first);
}

TEST_F(Window, TheQuestionBeforeLoadingAnotherHostDefaultsToNo) {
    onDialog([](QWidget& box) { QTest::keyClick(&box, Qt::Key_Return); });
    EXPECT_FALSE(m_window->workspace().mayLoadServers(Message::verbatim("Much load")));
}

TEST_F(Window, AMissingRedisServerGivesABannerAndLeavesTheWindowUsable) {
    reopen({.redisProgram = inFolder("no-redis-server").toStdString()});
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Failed));
    auto* banner = find<Banner>();
    EXPECT_TRUE(banner->isVisible());
    EXPECT_TRUE(banner->findChild<QLabel*>()->text().contains("no-redis-server"));

    m_session->setServers({});
    runUntilData(busyScenario());
    EXPECT_TRUE(m_session->problem().empty());
}

TEST_F(Window, StartingAndStoppingAgainAndAgainLeaksNothing) {
    const auto runAndStop = [this] {
        runUntilData(busyScenario());
        press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        ASSERT_TRUE(eventually([&] { return m_session->run()->end() > Time::zero(); }));
        click(toolButton("Stop"));
        ASSERT_TRUE(reaches(State::Finished));
        EXPECT_TRUE(m_session->run()->recording().info.interrupted);
    };
    runAndStop();
    const qsizetype descriptors = openDescriptors();
    const std::size_t processes = childProcesses();
    EXPECT_GT(processes, 0);
    for (int round = 0; round < 3; ++round) {
        runAndStop();
    }
    EXPECT_EQ(openDescriptors(), descriptors);
    EXPECT_EQ(childProcesses(), processes);

    const auto timers = m_window->findChildren<QTimer*>();
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(timers, &QTimer::isActive); }));
    reopen();
    EXPECT_EQ(childProcesses(), 0);
}

TEST(Injections, AreAllowedAndAHolderIsOutForLongerThanTheLongestLease) {
    Settings brief;
    brief.lock.lease = 100ms;
    brief.redis.topology = Topology::Sentinel;
    Settings lasting = brief;
    lasting.lock.lease = 30s;
    for (const ManualEvent& injection : ManualEvent::all()) {
        const Event event = injection.sizedFor({lasting, brief});
        EXPECT_NO_THROW(checkEvent(event, brief)) << injection.label.toStdString();
        if (event.kind == EventKind::Pause || event.kind == EventKind::Crash) {
            EXPECT_GT(event.length, lasting.lock.lease + lasting.lock.retry.high);
        }
    }
}

TEST_F(Window, FastForwardShowsARunAsItIsComputedAndCanBeStopped) {
    ASSERT_TRUE(m_session->load(busyScenario("10h")));
    chooseInMenu("Fast-forward");
    EXPECT_NE(toolButton("Fast-forward"), nullptr);
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return m_session->run()->end() > std::chrono::seconds(30); }));
    EXPECT_EQ(m_session->state(), State::Running);
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Finished));
    EXPECT_TRUE(m_session->run()->recording().info.interrupted);
    EXPECT_TRUE(find<QLabel>("backing")->text().endsWith("virtual clock"));
}

} // namespace
} // namespace cachestorm
