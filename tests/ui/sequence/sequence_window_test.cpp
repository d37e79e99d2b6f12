#include "tests/ui/window_fixture.h"
#include "ui/sequence/sequence_view.h"

namespace cachestorm {
namespace {

using SequenceInTheLab = Window;

TEST_F(SequenceInTheLab, OpensWithAFindingAndStepsByKeyButtonAndClick) {
    runToEnd(parseScenario(R"(
        duration = "700ms"
        strategy = "counter"
        traffic.rate = 0
        database.query_time = "350ms"
        lock = { lease = "100ms", watchdog = false, wait = "0s" }
        event = [{ do = "burst", count = 1 }, { at = "200ms", do = "burst", count = 1 }])",
                           "test"));
    auto* view = find<SequenceView>();
    EXPECT_FALSE(view->isVisible());
    press(Qt::Key_N);
    ASSERT_TRUE(view->isVisible());
    const Sequence& sequence = view->sequence();
    const std::size_t key = sequence.keyStep;
    ASSERT_EQ(view->step(), key);
    EXPECT_TRUE(sequence.steps[key].harmful);
    EXPECT_THAT(luaAt(sequence, key).lines.join(' ').toStdString(), testing::HasSubstr("'DEL'"));

    click(find<QPushButton>("previousStep"));
    EXPECT_EQ(view->step(), key - 1);
    EXPECT_EQ(m_session->playback().playhead(), sequence.steps[key - 1].at);
    view->repaint();
    QTest::mouseClick(view, Qt::LeftButton, {}, view->rows().at(key).center().toPoint());
    EXPECT_EQ(view->step(), key);
    QTest::keyClick(view, Qt::Key_Right);
    EXPECT_EQ(view->step(), key + 1);
    QTest::keyClick(view, Qt::Key_Home);
    EXPECT_EQ(view->step(), 0);
    EXPECT_FALSE(find<QPushButton>("previousStep")->isEnabled());
}

} // namespace
} // namespace cachestorm
