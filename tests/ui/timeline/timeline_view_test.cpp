#include "ui/timeline/timeline_view.h"

#include "tests/ui/timeline/sample_run.h"
#include "ui/timeline/scene.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

class TimelineViewTest : public testing::Test, public QObject {
protected:
    TimelineViewTest() {
        applyTheme(Theme::dark());
        m_view.resize(1400, 760);
        m_view.setRun(sampleRun(), false);
        m_view.show();
        EXPECT_TRUE(QTest::qWaitForWindowExposed(&m_view));
        m_view.findChild<QWidget*>()->installEventFilter(this);
        connect(&m_view, &TimelineView::picked, this,
                [this](const Pick& pick) { m_picks.push_back(pick); });
        connect(&m_view, &TimelineView::scrubbed, this,
                [this](Time at) { m_scrubs.push_back(at); });
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    QPoint pointAt(Time at, std::size_t column = 0) {
        const Cell& cell = m_view.scene().cell(TrackKind::Requests, column);
        return QPointF(cell.scale.x(at), cell.rect.center().y()).toPoint();
    }

    QPoint barOf(RequestId request) {
        const auto& spots = m_view.scene().cell(TrackKind::Lock, 0).hotspots;
        return std::ranges::find(spots, request, &Hotspot::request)->box.center().toPoint();
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(m_view.windowHandle(), Qt::LeftButton, keys, from);
        QTest::mouseMove(m_view.windowHandle(), (from + to) / 2);
        QTest::mouseMove(m_view.windowHandle(), to);
        QTest::mouseRelease(m_view.windowHandle(), Qt::LeftButton, keys, to);
    }

    void click(QPoint at) { QTest::mouseClick(m_view.windowHandle(), Qt::LeftButton, {}, at); }

    void wheel(QPoint at, int notches) {
        QWheelEvent event(at, m_view.mapToGlobal(at), {}, {0, 120 * notches}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_view.windowHandle(), &event);
    }

    QString tipAt(QPoint at) {
        QHelpEvent event(QEvent::ToolTip, at, m_view.mapToGlobal(at));
        QApplication::sendEvent(&m_view, &event);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
    }

    static void settle() {
        for (int i = 0; i < 5; ++i) {
            QApplication::processEvents();
        }
    }

    TimelineView m_view;
    std::vector<Pick> m_picks;
    std::vector<Time> m_scrubs;
    int m_paints = 0;
};

TEST_F(TimelineViewTest, TheWheelZoomsAroundThePointerDownToARoundTripAndBack) {
    const QPoint pointer = pointAt(2s, 1);
    const Time under = m_view.scene().hit(pointer).pick.at;
    wheel(pointer, 3);
    EXPECT_LT(m_view.visibleRange().length(), 3s);
    EXPECT_NEAR(m_view.scene().scale(1).x(under), pointer.x(), 0.5);
    wheel(pointer, 60);
    EXPECT_EQ(m_view.visibleRange().length(), 50us);
    EXPECT_TRUE(m_view.visibleRange().contains(under));
    wheel(pointer, -90);
    EXPECT_EQ(m_view.visibleRange(), (TimeRange{0s, 5500ms}));
}

TEST_F(TimelineViewTest, ADragPansAndPicksNothing) {
    m_view.showRange({2s, 4s});
    drag(pointAt(3s), pointAt(2500ms));
    EXPECT_NEAR(toSeconds(m_view.visibleRange().from), 2.5, 0.01);
    EXPECT_EQ(m_view.visibleRange().length(), 2s);
    EXPECT_TRUE(m_picks.empty());
}

TEST_F(TimelineViewTest, AShiftDragSelectsEitherWay) {
    drag(pointAt(3s, 1), pointAt(1s, 1), Qt::ShiftModifier);
    ASSERT_TRUE(m_view.selection());
    EXPECT_NEAR(toSeconds(m_view.selection()->from), 1, 0.01);
    EXPECT_NEAR(toSeconds(m_view.selection()->to), 3, 0.01);
    EXPECT_EQ(m_view.visibleRange(), (TimeRange{0s, 5500ms}));
}

TEST_F(TimelineViewTest, AClickPicksAHolderOrAMoment) {
    click(barOf(RequestId{2604}));
    click(pointAt(1s, 1));
    ASSERT_EQ(m_picks.size(), 2U);
    EXPECT_EQ(m_picks[0].request, RequestId{2604});
    EXPECT_EQ(m_picks[0].variant, 0U);
    EXPECT_EQ(m_picks[1].request, RequestId::None);
    EXPECT_EQ(m_picks[1].variant, 1U);
    EXPECT_NEAR(toSeconds(m_picks[1].at), 1, 0.01);
}

TEST_F(TimelineViewTest, AClickOnAScorecardNamesItsColumn) {
    m_view.setPinned(sampleRun({"before"}));
    std::vector<std::size_t> clicked;
    connect(&m_view, &TimelineView::scorecardClicked, this,
            [&](std::size_t column) { clicked.push_back(column); });
    click({pointAt(1s, 2).x(), 40});
    EXPECT_THAT(clicked, testing::ElementsAre(2));
    EXPECT_THAT(textsOf(m_view.scene().ground()), testing::Contains("Pinned: before"));
}

TEST_F(TimelineViewTest, TheStripScrubsAndTakesTheViewAlong) {
    m_view.showRange({0s, 1s});
    const auto onStrip = [&](Time at) {
        return QPoint(qRound(m_view.scene().overviewScale(0).x(at)), m_view.height() - 16);
    };
    drag(onStrip(2s), onStrip(4s));
    ASSERT_GE(m_scrubs.size(), 2U);
    EXPECT_NEAR(toSeconds(m_scrubs.front()), 2, 0.01);
    EXPECT_NEAR(toSeconds(m_scrubs.back()), 4, 0.01);
    EXPECT_NEAR(toSeconds(m_view.visibleRange().from), 3.5, 0.01);
}

TEST_F(TimelineViewTest, ThePlayheadStaysInView) {
    m_view.showRange({0s, 1s});
    m_view.setPlayhead(3s);
    EXPECT_TRUE(m_view.visibleRange().contains(3s));
    EXPECT_EQ(m_view.visibleRange().length(), 1s);
}

TEST_F(TimelineViewTest, ALiveRunIsFollowedUntilTheUserPans) {
    const auto run = emptyRun({"a"}, "10m");
    m_view.setRun(run, true);
    const auto growTo = [&](Time end) {
        run->append(0, {.until = end});
        m_view.refresh(true);
    };
    growTo(20s);
    EXPECT_TRUE(m_view.following());
    EXPECT_EQ(m_view.visibleRange().to, 20s);

    drag(pointAt(14s), pointAt(16s));
    const TimeRange left = m_view.visibleRange();
    growTo(30s);
    EXPECT_FALSE(m_view.following());
    EXPECT_EQ(m_view.visibleRange(), left);

    m_view.setFollowing(true);
    EXPECT_EQ(m_view.visibleRange().to, 30s);
}

TEST_F(TimelineViewTest, PaintsOnceForManyChangesAndNotAtAllWhenIdle) {
    const auto run = emptyRun({"a"});
    m_view.setRun(run, true);
    settle();
    m_paints = 0;
    for (const Time end : {1s, 2s, 3s}) {
        run->append(0, {.until = end});
        m_view.refresh(true);
    }
    settle();
    EXPECT_EQ(m_paints, 1);
    m_view.refresh(true);
    m_view.setPlayhead(std::nullopt);
    settle();
    EXPECT_EQ(m_paints, 1);
}

TEST_F(TimelineViewTest, TheCursorFollowsThePointerIntoEveryColumn) {
    const QRect other(pointAt(700ms, 1) - QPoint(3, 10), QSize(6, 30));
    EXPECT_EQ(pixelsIn(m_view.grab().toImage(), other, Theme::dark().text), 0);
    QTest::mouseMove(m_view.windowHandle(), pointAt(700ms, 0));
    EXPECT_GT(pixelsIn(m_view.grab().toImage(), other, Theme::dark().text), 5);
}

TEST_F(TimelineViewTest, ATooltipGivesOwnerStartAndDuration) {
    EXPECT_THAT(tipAt(barOf(RequestId{2001})).toStdString(),
                testing::AllOf(testing::HasSubstr("node 1 · #2001"),
                               testing::HasSubstr("for 1.5 s"),
                               testing::HasSubstr("Its lease ran out.")));
}

TEST_F(TimelineViewTest, AVariantsNameStaysText) {
    const QString name = "<script>alert(1)</script>";
    m_view.setRun(sampleRun({name.toStdString()}), false);
    EXPECT_THAT(textsOf(m_view.scene().ground()), testing::Contains(name));
    EXPECT_TRUE(tipAt({pointAt(1s).x(), 30}).startsWith(name));
    Typesetter type(Theme::dark());
    EXPECT_GT(type.width("<b>x</b>", Type::Body), 4 * type.width("x", Type::Body));
}

TEST_F(TimelineViewTest, TakesUpANewThemeAndSurvivesHavingNoRun) {
    applyTheme(Theme::light());
    m_view.setRun(nullptr, true);
    m_view.refresh(true);
    m_view.zoom(2);
    m_view.fit();
    click({500, 300});
    wheel({500, 300}, 1);
    EXPECT_EQ(pixelsIn(m_view.grab().toImage(), m_view.rect(), Theme::light().plot),
              m_view.width() * m_view.height());
    EXPECT_TRUE(m_picks.empty());
}

} // namespace
} // namespace cachestorm
