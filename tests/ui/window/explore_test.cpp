#include "tests/ui/window_fixture.h"
#include "ui/explore/explore_dialog.h"

#include <QLabel>
#include <QPushButton>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

namespace cachestorm {
namespace {

TEST_F(Window, TryToBreakItOpensABreakOnTheTimelineWithItsFinding) {
    const Scenario mine = parseScenario("lock.release = 'del'", "test");
    ASSERT_TRUE(m_session->load(mine));
    std::optional<FindingKind> shown;
    const QObject listener;
    QObject::connect(&m_session->view(), &ViewState::findingShown, &listener,
                     [&](std::size_t, const Finding& finding) { shown = finding.kind; });

    click(toolButton("Try to break it"));
    auto* table = find<QTreeWidget>("breaks");
    const auto wrongDeletes = [&] {
        return table->findItems("lock was deleted", Qt::MatchContains, 1);
    };
    ASSERT_TRUE(eventually([&] { return !wrongDeletes().empty(); }));
    table->scrollToItem(wrongDeletes().front());
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                      table->visualItemRect(wrongDeletes().front()).center());
    ASSERT_TRUE(eventually([&] { return shown.has_value(); }));
    EXPECT_EQ(shown, FindingKind::WrongDelete);

    click(find<QPushButton>("backToScenario"));
    EXPECT_EQ(m_session->document().scenario(), mine);
}

} // namespace
} // namespace cachestorm
