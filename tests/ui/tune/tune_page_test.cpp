#include "tests/support/file_contents.h"
#include "tests/support/temporary_folder.h"
#include "tests/unit/tuning/model_storm.h"
#include "ui/session/session.h"
#include "ui/tune/export_study.h"
#include "ui/tune/study_view.h"
#include "ui/tune/tune_form.h"
#include "ui/tune/tune_page.h"
#include "ui/tune/tuner.h"

#include <gmock/gmock.h>

#include <QAbstractItemView>
#include <QComboBox>
#include <QTest>
#include <QtWidgets>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

StudyPlan modelSearch() {
    return {.kind = StudyPlan::Kind::Tune,
            .scenario = leaseScenario(2000),
            .axes = {parseRangeAxis("lock.lease=100ms..3s"), parseRangeAxis("lock.wait=100ms..5s")},
            .jobs = 8,
            .staggered = false};
}

class Tuning : public testing::Test {
protected:
    void SetUp() override {
        applyTheme(Theme::dark());
        reopen();
    }

    void reopen() {
        m_page = std::make_unique<TunePage>(m_session);
        m_page->resize(1280, 680);
        m_page->show();
    }

    template <typename Widget> Widget* find(const QString& name = {}) {
        return m_page->findChild<Widget*>(name);
    }

    void type(const QString& field, const QString& text) {
        QTest::keyClick(find<QLineEdit>(field), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(find<QLineEdit>(field), text);
    }

    void toggle(const QString& name) {
        QTest::keyClick(find<QCheckBox>(name + ".ticked"), Qt::Key_Space);
    }
    void pressSearch() { QTest::mouseClick(find<QPushButton>("search"), Qt::LeftButton); }
    bool searchEnds() {
        return QTest::qWaitFor([&] { return !m_tuner.running(); }, 60'000);
    }
    std::string textOf(const QString& label) { return find<QLabel>(label)->text().toStdString(); }

    Session m_session;
    Tuner& m_tuner = Tuner::of(m_session);
    std::unique_ptr<TunePage> m_page;
};

TEST_F(Tuning, TheFormStartsFromTheOpenScenarioWithRunsThatAreLongEnough) {
    m_session.load(parseScenario(
        "database.capacity = 32\nvariant = [{ strategy = 'none' }, { lock.kind = 'redisson' }]",
        "test"));
    m_page->hide();
    m_page->show();
    type("query.p99", "0.5 s");
    toggle("pause");
    toggle("lock.wait.varied");
    type("lock.wait.fixed", "7s");
    const StudyPlan plan = planFor(find<TuneForm>()->question());
    ASSERT_EQ(plan.axes.size(), 1U);
    const std::vector<Variant> variants = plan.scenarioAt({0}).resolve();
    ASSERT_EQ(variants.size(), 3U);
    EXPECT_EQ(variants[0].settings.lock.kind, LockKind::Redisson);
    EXPECT_GT(variants[0].settings.duration, 7500ms);
    EXPECT_EQ(variants[0].settings.database.capacity, 32);
    EXPECT_EQ(variants[0].settings.app.redisLatency, Spread::fixed(500us));
    EXPECT_EQ(variants[1].events.back().kind, EventKind::Crash);
    EXPECT_EQ(variants[2].settings.database.queryTime, Spread::fixed(500ms));
}

TEST_F(Tuning, ABadEntryIsNamedAndStartsNothing) {
    type("worst_p99_ms", "2");
    pressSearch();
    EXPECT_THAT(textOf("problem"), HasSubstr("Worst second's p99: 2 needs a unit"));
    EXPECT_EQ(m_tuner.study(), nullptr);
}

TEST_F(Tuning, AnySettingCanBeAddedAndNoDefaultIsStated) {
    for (const char* name : {"database.pool", "app.threads", "lock.on_timeout"}) {
        auto* others = find<QComboBox>("others");
        others->showPopup();
        others->view()->setCurrentIndex(others->model()->index(others->findData(name), 0));
        QTest::keyClick(others->view(), Qt::Key_Return);
    }
    toggle("database.pool.varied");
    toggle("app.threads.varied");
    type("database.pool.fixed", "1k");
    EXPECT_THAT(find<TuneForm>()->question().axes.back().typed,
                testing::ElementsAre("degrade", "database"));
    const Layer given = find<TuneForm>()->question().given;
    EXPECT_EQ(given.settings.at("database.pool"), Value(std::int64_t{1000}));
    EXPECT_FALSE(given.settings.contains("app.threads"));
}

TEST_F(Tuning, OutOfTimeIsNoAnswer) {
    m_tuner.start(withLittleTime(modelSearch()), endingOnlyOnce());
    ASSERT_TRUE(searchEnds());
    EXPECT_THAT(textOf("headline"), HasSubstr("No answer: the budget of 300 ms ran out"));
}

TEST_F(Tuning, StopKeepsTheCellsOfRealStorms) {
    pressSearch();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !m_tuner.study()->cells.empty(); }, 60'000));
    EXPECT_THAT(textOf("headline"), HasSubstr("left"));
    pressSearch();
    ASSERT_TRUE(searchEnds());
    EXPECT_TRUE(m_tuner.study()->interrupted);
    EXPECT_GT(m_tuner.study()->cells.at(0).loads(), 0);
    EXPECT_TRUE(find<QPushButton>("export")->isEnabled());
}

TEST_F(Tuning, AClickOnACellOpensItAsAStormEvenAfterThePageIsRebuilt) {
    type("traffic.rate", "123");
    m_tuner.start(modelSearch(), modelStorm);
    ASSERT_TRUE(searchEnds());
    reopen();
    EXPECT_EQ(find<QLineEdit>("traffic.rate")->text(), "123");
    EXPECT_THAT(textOf("headline"), HasSubstr("Recommended: lock.lease = "));

    const Study& study = *m_tuner.study();
    const GridPoint point = study.cells[study.cells.size() / 3].point;
    auto* view = find<StudyView>();
    QTest::mouseClick(view, Qt::LeftButton, {}, view->chart().markOf(point).toPoint());
    ASSERT_TRUE(m_session.live());
    EXPECT_EQ(m_session.run()->recording().scenario, study.plan.scenarioAt(point));
}

TEST(StudyExport, KeepsNamesAsTextAndSavesTheTunedScenario) {
    StudyPlan plan = modelSearch();
    plan.scenario.shared.name = "<script>";
    plan.scenario.variants[0].name = "=<script>";
    const Study study = conducted(plan);
    const TemporaryFolder folder;
    const auto exported = [&](const char* name) {
        const auto file = folder.path() / name;
        exportStudy(study, QString::fromStdString(file));
        return contentsOf(file);
    };
    EXPECT_THAT(exported("a.html"),
                testing::AllOf(HasSubstr("Recommended: "), testing::Not(HasSubstr("<script>"))));
    EXPECT_THAT(exported("a.csv"), HasSubstr("\"'=<script>\""));
    EXPECT_EQ(parseScenario(exported("a.toml"), ""), plan.scenarioAt(study.recommended.value()));
}

} // namespace
} // namespace cachestorm
