#include "ui/inspector/inspector.h"

#include "ui/inspector/listing_view.h"
#include "ui/inspector/step_list.h"
#include "ui/inspector/waterfall.h"
#include "ui/theme/theme.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QLabel>
#include <QSignalSpy>
#include <QTest>
#include <QTextBlock>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Trace holderTrace() {
    return {{RequestId{7}, KeyId::Hot, 1000ms, 1404ms, NodeId{3}, Outcome::Served, false, true},
            {{Step::ReadCache, 1000ms, 1001ms, "GET product:1", "nil"},
             {Step::TryLock, 1001ms, 1002ms, "SET lock:product:1 t NX PX 600", "OK"},
             {Step::Locked, 1002ms, 1002ms},
             {Step::Query, 1002ms, 1402ms, "SELECT <b>1</b>", "version = 1"},
             {Step::Renew, 1202ms, 1203ms, "EVALSHA renew", "1"},
             {Step::Fill, 1402ms, 1403ms, R"(SET product:1 {"id":1,"version":2} PX 5 GET)", "nil"},
             {Step::Unlock, 1403ms, 1404ms, "EVALSHA unlock 0a1b2c3d-0000-4000-8000-123456789abc:7",
              "1"},
             {Step::Answer, 1404ms, 1404ms}}};
}

Trace waiterTrace() {
    return {{RequestId{8}, KeyId::Hot, 1005ms, 1390ms, NodeId{4}, Outcome::Degraded, false, false,
             true},
            {{Step::ReadCache, 1005ms, 1006ms, "GET product:1", "nil"},
             {Step::Sleep, 1080ms, 1389ms, "", "", 1200},
             {Step::TryLock, 1389ms, 1390ms, "SET lock:product:1 u NX PX 600", "nil"},
             {Step::Answer, 1390ms, 1390ms}}};
}

class InspectorTest : public testing::Test {
protected:
    void SetUp() override {
        applyTheme(Theme::dark());
        inspector.resize(1000, 260);
        inspector.show();
        inspector.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&inspector));
    }

    void inspectBoth(const Pick& pick) {
        run->append(0, {.until = 1500ms, .traces = {waiterTrace(), holderTrace()}});
        inspector.inspect(run, pick);
        QApplication::processEvents();
    }

    static void click(QTreeWidget& list, int row) {
        list.scrollToItem(list.topLevelItem(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.topLevelItem(row)).center());
    }

    static std::vector<std::string> column(const QTreeWidget& list, int index) {
        std::vector<std::string> texts;
        texts.reserve(list.topLevelItemCount());
        for (int row = 0; row < list.topLevelItemCount(); ++row) {
            texts.push_back(list.topLevelItem(row)->text(index).toStdString());
        }
        return texts;
    }

    [[nodiscard]] std::string labels() const {
        QString all;
        for (const QLabel* label : inspector.findChildren<QLabel*>()) {
            EXPECT_EQ(label->textFormat(), Qt::PlainText);
            all += label->isVisible() ? label->text() + '\n' : QString();
        }
        return all.toStdString();
    }

    [[nodiscard]] std::string litLine() const {
        const auto lit = code.extraSelections();
        return lit.empty() ? "nothing" : lit.front().cursor.block().text().trimmed().toStdString();
    }

    std::shared_ptr<cachestorm::Run> run = std::make_shared<cachestorm::Run>(parseScenario(
        "lock.lease = '600ms'\n[[variant]]\nname = '<script>alert(1)</script>'", "test"));
    Inspector inspector;
    Waterfall& requests = *inspector.findChild<Waterfall*>();
    StepList& steps = *inspector.findChild<StepList*>();
    ListingView& code = *inspector.findChild<ListingView*>();
};

TEST_F(InspectorTest, SaysWhatToClickUntilSomethingIs) {
    EXPECT_THAT(labels(), HasSubstr("Click a lock bar"));
    EXPECT_FALSE(requests.isVisible());
    inspectBoth({.at = 1100ms});
    EXPECT_THAT(labels(), AllOf(Not(HasSubstr("Click a lock bar")), HasSubstr("sampled")));

    inspector.clear();
    EXPECT_THAT(labels(), HasSubstr("Click a lock bar"));
    EXPECT_EQ(run.use_count(), 1);
}

TEST_F(InspectorTest, ListsTheHolderFirstAndOpensAtTheMomentClicked) {
    inspectBoth({.at = 1100ms});
    EXPECT_THAT(column(requests, 0), ElementsAre("#7 · node 3", "#8 · node 4"));
    EXPECT_EQ(column(steps, 0).at(1), "1.0010");
    EXPECT_EQ(column(steps, 1).at(1), "SET lock:product:1 t NX PX 600");
    EXPECT_EQ(column(steps, 2).at(1), "OK");
    EXPECT_EQ(column(steps, 3).at(3), "400 ms");
    EXPECT_EQ(litLine(), "p = db.findById(id);");
}

TEST_F(InspectorTest, AClickedRequestShowsItsOwnStepsAndWhatWasLeftOut) {
    inspectBoth({.at = 1100ms});
    click(requests, 1);
    EXPECT_THAT(labels(), HasSubstr("#8 · node 4 · key 1 · degraded"));
    EXPECT_EQ(column(steps, 1).at(1), "Steps left out: 1,200");
    EXPECT_EQ(litLine(), "Thread.sleep(50);");
    click(steps, 4);
    EXPECT_THAT(litLine(), HasSubstr("throw new BusyException()"));
}

TEST_F(InspectorTest, TheKeyboardWalksRequestsStepsAndCode) {
    inspectBoth({.at = 1100ms});
    const QSignalSpy chosen(&inspector, &Inspector::rowChosen);
    const auto press = [](Qt::Key key) { QTest::keyClick(QApplication::focusWidget(), key); };
    inspector.setFocus();
    press(Qt::Key_Down);
    EXPECT_THAT(labels(), HasSubstr("#8"));
    press(Qt::Key_Up);
    press(Qt::Key_Tab);
    EXPECT_TRUE(chosen.empty());
    press(Qt::Key_Down);
    EXPECT_THAT(litLine(), HasSubstr("watchdog.every(200"));
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0].value<Time>(), 1202ms);
    press(Qt::Key_Tab);
    EXPECT_TRUE(code.hasFocus());
}

TEST_F(InspectorTest, FollowsThePlayheadSilently) {
    inspectBoth({.at = 1100ms});
    const QSignalSpy chosen(&inspector, &Inspector::rowChosen);
    inspector.setPlayhead(1000500us);
    EXPECT_EQ(litLine(), "Product p = cache.get(key(id));");
    inspector.setPlayhead(1202500us);
    EXPECT_THAT(litLine(), HasSubstr("watchdog"));
    EXPECT_TRUE(code.viewport()->rect().contains(
        code.cursorRect(code.extraSelections()[0].cursor).center()));
    inspector.setPlayhead(1300ms);
    EXPECT_EQ(litLine(), "p = db.findById(id);");
    inspector.setPlayhead(900ms);
    EXPECT_EQ(litLine(), "nothing");
    EXPECT_TRUE(chosen.empty());
}

TEST_F(InspectorTest, AChosenRowStaysChosenWhenItMovesThePlayhead) {
    inspectBoth({.at = 1100ms});
    QObject::connect(&inspector, &Inspector::rowChosen, &inspector, &Inspector::setPlayhead);
    click(steps, 2);
    EXPECT_EQ(steps.row(), 2);
}

TEST_F(InspectorTest, AHolderStillAtWorkAppearsWhenItEnds) {
    run->append(0, {.until = 1200ms});
    inspector.inspect(run, {.at = 1100ms, .request = RequestId{7}});
    EXPECT_THAT(labels(), AllOf(HasSubstr("No request"), HasSubstr("appears when it ends")));

    run->append(0, {.until = 1400ms, .traces = {waiterTrace()}});
    inspector.refresh();
    EXPECT_THAT(column(requests, 0), ElementsAre("#8 · node 4"));
    run->append(0, {.until = 1500ms, .traces = {holderTrace()}});
    inspector.refresh();
    EXPECT_THAT(column(requests, 0), ElementsAre("#7 · node 3", "#8 · node 4"));
    EXPECT_THAT(labels(), HasSubstr("#7 · node 3 · key 1 · served"));
}

TEST_F(InspectorTest, LongValuesAndTokensAreWholeInTheToolTip) {
    inspectBoth({.at = 1100ms});
    EXPECT_EQ(column(steps, 1).at(5), "SET product:1 {v2} PX 5 GET");
    EXPECT_EQ(column(steps, 1).at(6), "EVALSHA unlock 0a1b…:7");
    EXPECT_THAT(steps.topLevelItem(6)->toolTip(1).toStdString(), HasSubstr("123456789abc:7"));
}

TEST_F(InspectorTest, MarkupStaysText) {
    inspectBoth({.at = 1100ms});
    EXPECT_THAT(labels(), HasSubstr("<script>alert(1)</script>"));
    EXPECT_THAT(steps.topLevelItem(3)->toolTip(1).toStdString(), HasSubstr("&lt;b&gt;"));
}

TEST_F(InspectorTest, APickOfAVariantThatTheRunLacksShowsNothing) {
    inspectBoth({.variant = 5, .at = 1100ms});
    EXPECT_FALSE(requests.isVisible());
}

TEST_F(InspectorTest, FitsASmallPanel) {
    inspectBoth({.at = 1100ms});
    EXPECT_LE(inspector.minimumSizeHint().width(), 700);
    EXPECT_LE(inspector.minimumSizeHint().height(), 170);
}

} // namespace
} // namespace cachestorm
