#include "ui/timeline/scene.h"

#include "tests/support/crowded_run.h"
#include "tests/ui/timeline/sample_run.h"

#include <gmock/gmock.h>

#include <QPainter>
#include <QRegularExpression>
#include <QTranslator>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;

class SceneTest : public testing::Test {
protected:
    const Scene& show(const cachestorm::Run& shown, TimeRange view, SceneOptions options = {}) {
        options.run = &shown;
        options.view = view;
        options.overview = {0s, std::max(shown.end(), view.to)};
        options.rect = options.rect.isEmpty() ? QRectF(0, 0, 1600, 800) : options.rect;
        m_image = QImage(options.rect.size().toSize(), QImage::Format_RGB32);
        m_scene.emplace(options, m_type);
        QPainter painter(&m_image);
        m_scene->paint(painter);
        return *m_scene;
    }

    /// In a track, within `reach` pixels of a time.
    int pixelsNear(TrackKind track, Time at, const QColor& colour, double reach = 3,
                   std::size_t column = 0) {
        const Cell& cell = m_scene->cell(track, column);
        return pixelsIn(
            m_image,
            {cell.scale.x(at) - reach, cell.rect.top() - 2, 2 * reach, cell.rect.height() + 2},
            colour);
    }

    QStringList labels(TrackKind track, std::size_t column = 0) {
        return textsOf(m_scene->cell(track, column).list);
    }

    Theme m_theme = Theme::dark();
    Typesetter m_type{m_theme};
    std::optional<Scene> m_scene;
    QImage m_image;
};

TEST_F(SceneTest, AMillionSpansStayBoundedAndHideNeitherAnOverlapNorASpike) {
    const auto [run, overlapAt, spikeAt] = makeCrowdedRun(1001);
    const LockTrack& lock = run->variants()[0].lockTrack(KeyId::Hot);
    ASSERT_GT(lock.lanes.at(0).size(), 1'000'000U);
    ASSERT_THAT(lock.overlaps, ElementsAre(TimeRange{overlapAt, overlapAt + 1ms}));

    for (Duration length = run->end(); length > 2ms; length /= 3) {
        SCOPED_TRACE(formatDuration(length));
        const auto around = [&](Time at) {
            return keptWithin({at - (length / 2), at + (length / 2)}, {0s, run->end()});
        };
        for (const Cell& cell : show(*run, around(overlapAt)).cells()) {
            EXPECT_LE(cell.list.size(), 3 * cell.rect.width());
            EXPECT_LE(cell.hotspots.size(), cell.rect.width());
        }
        EXPECT_GT(pixelsNear(TrackKind::Lock, overlapAt, m_theme.violation), 10);

        const Scene& scene = show(*run, around(spikeAt));
        EXPECT_GT(pixelsNear(TrackKind::Database, spikeAt, m_theme.database), 10);
        EXPECT_GT(pixelsNear(TrackKind::Requests, spikeAt, m_theme.failed), 0);
        EXPECT_THAT(textsOf(scene.ground()), Contains("10/s")) << "one query, at any zoom";
        EXPECT_THAT(textsOf(scene.ground()), Contains("1 s"))
            << "the latency axis reaches the slow answer";
    }
}

TEST_F(SceneTest, ABarTurnsFromHeldToBelievedWhenTheLeaseEnds) {
    const auto run = sampleRun();
    show(*run, {0s, 6s});
    EXPECT_GT(pixelsNear(TrackKind::Lock, 2100ms, m_theme.lock), 0);
    EXPECT_EQ(pixelsNear(TrackKind::Lock, 2100ms, m_theme.believed), 0);
    EXPECT_EQ(pixelsNear(TrackKind::Lock, 3900ms, m_theme.lock), 0);
    EXPECT_GT(pixelsNear(TrackKind::Lock, 3900ms, m_theme.believed), 0);
    EXPECT_THAT(labels(TrackKind::Lock),
                testing::IsSupersetOf(
                    {"node 1 · #2001", "node 4 · #2604", "overlap 899 ms", "1,500 waiting"}));
    EXPECT_EQ(pixelsIn(m_image, m_scene->cell(TrackKind::Lock, 1).rect, m_theme.violation), 0);
    EXPECT_EQ(m_scene->cell(TrackKind::Watchdog, 1).hotspots.size(), 7U);
    EXPECT_THAT(labels(TrackKind::Stale), Contains("995 ms: served v1, row at v2"));
}

TEST_F(SceneTest, ACrashAWrongDeleteAndAFailedRenewalHaveTheirOwnMarks) {
    HistoryBuilder history;
    history.grant(100ms, 1, 500ms);
    history.lock(LockEventKind::RenewalRefused, 700ms, 1);
    history.grant(1s, 2, 5s);
    history.release(1500ms, 1, LockEventKind::DeletedAny);
    history.release(2s, 2, LockEventKind::NotDeleted);
    history.grant(3s, 3, never);
    history.lock(LockEventKind::Crashed, 3100ms, 3);
    const auto run = emptyRun({"a"});
    run->append(0, history.until(6s));
    const Scene& scene = show(*run, {0s, 6s});
    EXPECT_THAT(labels(TrackKind::Lock),
                testing::IsSupersetOf({"wrong delete", "node 3 · #3, crashed"}));
    EXPECT_THAT(labels(TrackKind::Watchdog), Contains("no TTL"));
    EXPECT_LT(pixelsNear(TrackKind::Lock, 5s, m_theme.lock),
              pixelsNear(TrackKind::Lock, 3050ms, m_theme.lock) / 4)
        << "hollow";
    QStringList titles;
    for (const Hotspot& spot : scene.cell(TrackKind::Lock, 0).hotspots) {
        titles << spot.tip().front();
    }
    EXPECT_THAT(titles,
                testing::IsSupersetOf({"Renewal failed", "Deleted the lock of request #2"}));
}

TEST_F(SceneTest, BreakersAndServersShowTheirStates) {
    HistoryBuilder history;
    history.change(ChangeKind::BreakerOpened, 1s, 2);
    history.change(ChangeKind::BreakerClosed, 2s, 2);
    history.change(ChangeKind::ServerPrimary, 0s, 0);
    history.change(ChangeKind::ServerReplica, 0s, 1);
    history.change(ChangeKind::ServerDown, 3s, 0);
    history.change(ChangeKind::ServerPrimary, 4s, 1);
    cachestorm::Run run(
        parseScenario("breaker.enabled = true\nredis.topology = 'sentinel'", "test"));
    run.append(0, history.until(6s));
    const Scene& scene = show(run, {0s, 6s});
    EXPECT_THAT(textsOf(scene.cursor(1500ms)), Contains("1 of 4 open"));
    EXPECT_GT(pixelsNear(TrackKind::Breaker, 1500ms, m_theme.degraded), 0);
    EXPECT_EQ(pixelsNear(TrackKind::Breaker, 2500ms, m_theme.degraded), 0);
    EXPECT_EQ(pixelsNear(TrackKind::Servers, 2500ms, m_theme.failed), 0);
    EXPECT_GT(pixelsNear(TrackKind::Servers, 3500ms, m_theme.failed), 0);
    EXPECT_THAT(labels(TrackKind::Servers), Contains("promoted"));
}

TEST_F(SceneTest, ColumnsShareTheirValueAxes) {
    const auto run = sampleRun();
    show(*run, {0s, 6s});
    const QColor inFlight = blend(m_theme.database, m_theme.text, 0.5);
    const int oneQuery = pixelsNear(TrackKind::Database, 2300ms, inFlight);
    EXPECT_GT(oneQuery, 0);
    EXPECT_EQ(pixelsNear(TrackKind::Database, 3s, inFlight, 3, 1), oneQuery);
    EXPECT_NEAR(pixelsNear(TrackKind::Database, 3s, inFlight), 2 * oneQuery, 12);
}

TEST_F(SceneTest, ATrackIsCalledWatchdogOnlyWhereThereIsOne) {
    const auto run = emptyRun({"a"});
    HistoryBuilder history;
    history.grant(100ms, 1, 600ms);
    run->append(0, history.until(1s));
    EXPECT_THAT(textsOf(show(*run, {0s, 1s}).ground()),
                testing::AllOf(Contains("Lock TTL"), testing::Not(Contains("Watchdog"))));
    history.renew(1100ms, 1, 600ms);
    run->append(0, history.slice({1s, 2s}));
    EXPECT_THAT(textsOf(show(*run, {0s, 2s}).ground()), Contains("Watchdog"));
}

TEST_F(SceneTest, NothingIsDrawnPastTheEndOfAHistory) {
    const auto run = emptyRun({"a"});
    run->append(0, sampleSlice(false, {0s, 3s}));
    const Scene& scene = show(*run, {0s, 6s});
    for (const TrackKind track : scene.tracks()) {
        for (const QColor& colour :
             {m_theme.hit, m_theme.lock, m_theme.waiting, m_theme.database}) {
            // A label may stand there.
            const bool labelled = track == TrackKind::Lock && colour == m_theme.waiting;
            EXPECT_EQ(
                pixelsNear(track, 4500ms, colour, scene.scale(0).width / 4 - (labelled ? 100 : 1)),
                0);
        }
    }
    EXPECT_GT(pixelsNear(TrackKind::Lock, 2980ms, m_theme.lock), 0);
}

TEST_F(SceneTest, MissingLatencyIsAGap) {
    const auto run = sampleRun();
    show(*run, {0s, 6s});
    const auto emptyAt = [&](Time at) { return pixelsNear(TrackKind::Latency, at, m_theme.plot); };
    EXPECT_GT(emptyAt(2700ms), emptyAt(700ms));
    EXPECT_THAT(textsOf(m_scene->cursor(2700ms)).filter("p99"), testing::IsEmpty());
    EXPECT_THAT(textsOf(m_scene->cursor(700ms)).filter("p99"),
                ElementsAre("p99 0.3 ms", "p99 0.3 ms"));
}

TEST_F(SceneTest, ScrollingLeavesTheBucketsWhereTheyWere) {
    const auto run = sampleRun();
    const auto edges = [&](TimeRange view) {
        const Cell& cell = show(*run, view).cell(TrackKind::Requests, 0);
        std::vector<Time> starts;
        for (const auto& point :
             cell.sample(cell.bucketOf(3), [](TimeRange) { return 0; }).points) {
            if (TimeRange{2s, 3s}.contains(point.during.from)) {
                starts.push_back(point.during.from);
            }
        }
        return starts;
    };
    EXPECT_THAT(edges({1s, 4s}), testing::SizeIs(testing::Gt(20)));
    EXPECT_EQ(edges({1s, 4s}), edges({1s + 3137us, 4s + 3137us}));
}

TEST_F(SceneTest, TheCursorReadsEveryColumn) {
    const auto run = sampleRun();
    EXPECT_THAT(textsOf(show(*run, {0s, 6s}).cursor(3100ms)),
                testing::IsSupersetOf({"2 in flight", "1 in flight", "TTL 101 ms", "TTL 500 ms",
                                       "#2604", "waited 1 k/s"}));
}

TEST_F(SceneTest, ScorecardsFollowThePlayheadAndTheSelection) {
    const auto run = sampleRun({"a"});
    EXPECT_THAT(textsOf(show(*run, {0s, 6s}).ground()), testing::IsSupersetOf({"1,500", "899 ms"}));
    EXPECT_THAT(textsOf(show(*run, {0s, 6s}, {.playhead = 2400ms}).ground()),
                testing::IsSupersetOf({"400", "never"}));
    EXPECT_THAT(textsOf(show(*run, {0s, 6s}, {.selection = TimeRange{3s, 4s}}).ground()),
                testing::IsSupersetOf({"500", "500 ms"}));
}

TEST_F(SceneTest, SaysWhenThereIsNoLockOrOwnershipIsInferred) {
    cachestorm::Run run(parseScenario(
        "[[variant]]\nname = 'a'\n[[variant]]\nname = 'b'\nstrategy = 'none'", "test"));
    run.append(0, sampleSlice(true, {0s, 4s}));
    EXPECT_THAT(show(run, {0s, 6s}).tracks(), testing::Not(Contains(TrackKind::Breaker)));
    EXPECT_THAT(labels(TrackKind::Lock, 0), testing::Not(Contains("inferred")));
    EXPECT_THAT(labels(TrackKind::Lock, 1), ElementsAre("no lock"));

    run.setInfo({.serverInfos = {{.privateRedis = false}, {.privateRedis = false}}});
    show(run, {0s, 6s});
    EXPECT_THAT(labels(TrackKind::Lock, 0), Contains("inferred"));
}

/// Puts a wide character for every two letters, which is longer than real Chinese.
class WideTranslator : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* /*context*/, const char* source, const char* /*comment*/,
                      int /*count*/) const override {
        return QString(source).replace(QRegularExpression("[A-Za-z]{1,2}"), "锁");
    }
};

void expectNoClashingLabels() {
    const std::vector<std::pair<Theme, QSize>> rooms{{Theme::dark(), {1640, 800}},
                                                     {Theme::light(), {1000, 470}},
                                                     {Theme::dark(), {1000, 420}},
                                                     {Theme::presenter(), {1024, 690}},
                                                     {Theme::presenter(), {674, 690}}};
    std::vector<std::string> names;
    for (const char* name :
         {"互斥锁，没有看门狗，租约太短",
          "A name that is a good deal longer than any column is wide", "c", "d", "e", "f"}) {
        names.emplace_back(name);
        const auto run = sampleRun(names);
        for (const auto& [theme, size] : rooms) {
            for (const TimeRange view :
                 {TimeRange{0s, 6s}, {1900ms, 3600ms}, {2s - 300us, 2s + 200us}}) {
                Typesetter type(theme);
                const QRectF rect({}, size);
                const Scene scene(
                    {.run = run.get(), .view = view, .overview = TimeRange{0s, 6s}, .rect = rect},
                    type);
                std::vector<const DrawList*> lists{&scene.ground()};
                for (const Cell& cell : scene.cells()) {
                    lists.push_back(&cell.list);
                }
                EXPECT_EQ(clashesIn(lists, rect).join("; ").toStdString(), "")
                    << names.size() << " columns in " << size.width();
            }
        }
    }
}

TEST(SceneLayout, LabelsNeitherCollideNorClip) {
    expectNoClashingLabels();
}

TEST(SceneLayout, NorDoChineseOnes) {
    WideTranslator translator;
    QCoreApplication::installTranslator(&translator);
    ASSERT_EQ(Caption::tr("Lock"), "锁锁");
    expectNoClashingLabels();
}

} // namespace
} // namespace cachestorm
