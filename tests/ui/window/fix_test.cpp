#include "tests/ui/window_fixture.h"

namespace cachestorm {
namespace {

class FixInWindow : public Window {
protected:
    void openFinding(const std::string& more = "") {
        runToEnd(parseScenario("duration = '300ms'\ntraffic.rate = 100\ncache.start = "
                               "'cold'\ndatabase.query_time = '100ms'\nstrategy = 'none'\n" +
                                   more,
                               "test"));
        const auto* list = find<QListView>("findings");
        press(Qt::Key_N);
        while (!list->currentIndex().data().toString().contains("stampede")) {
            ASSERT_LT(list->currentIndex().row() + 1, list->model()->rowCount());
            press(Qt::Key_N);
        }
    }
    bool says(const char* words) {
        return eventually([&] { return find<QLabel>("fixProof")->text().contains(words); });
    }
};

TEST_F(FixInWindow, AnOpenedFindingIsProvenAndComparedBesideItsVariant) {
    openFinding();
    ASSERT_TRUE(says("Proven"));
    click(find<QPushButton>("compareFix"));
    ASSERT_TRUE(reaches(State::Finished));

    ASSERT_EQ(m_session->run()->variants().size(), 2U);
    EXPECT_GT(variant(0).metrics()[Metric::DbQueries], 1);
    EXPECT_EQ(variant(1).metrics()[Metric::DbQueries], 1);
    EXPECT_FALSE(find<QLabel>("fixProof")->isVisible());
}

TEST_F(FixInWindow, ApplyChangesTheVariantItself) {
    openFinding();
    ASSERT_TRUE(says("Proven"));
    click(find<QPushButton>("applyFix"));
    ASSERT_EQ(m_session->document().variants().size(), 1U);
    EXPECT_EQ(m_session->document().variants()[0].settings.strategy, StrategyKind::Mutex);
}

TEST_F(FixInWindow, WithoutTheVirtualClockAFixIsUntriedUntilItIsTriedInRealTime) {
    openFinding("database.engine = 'mysql'");
    ASSERT_TRUE(says("untried"));
    click(find<QPushButton>("tryFix"));
    EXPECT_TRUE(says("Proven"));
}

} // namespace
} // namespace cachestorm
