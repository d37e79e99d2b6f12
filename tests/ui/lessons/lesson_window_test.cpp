#include "tests/ui/lessons/lesson_window.h"

#include "tests/ui/lessons/sample_lesson.h"
#include "ui/session/preferences.h"
#include "ui/stage/opening_page.h"
#include "ui/stage/playlist_dialog.h"
#include "ui/window/pages.h"

#include <QLineEdit>
#include <QListWidget>

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

class LessonInWindow : public testing::Test {
protected:
    LessonInWindow() { forgetLearner(); }

    /// Opens the sample from the library, and returns its id.
    QString openSample(LessonWindow& app, const SampleLesson& sample = {}) {
        QString id = sample.writeTo(m_shelf, "1-sample");
        app.course.addFolder(pathOf(m_shelf));
        app.showLibrary();
        app.click("lesson:" + id);
        return id;
    }

    static void predictAndRun(LessonWindow& app, const QString& choice) {
        app.click("next");
        app.click(choice);
        app.click("next");
        app.awaitVerdict();
    }

    /// Turns slides until that part shows.
    static void turnTo(LessonWindow& app, LessonPart part) {
        for (int presses = 0; app.part() != part; ++presses) {
            ASSERT_LT(presses, 60);
            app.press(Qt::Key_PageDown);
            app.awaitVerdict();
        }
    }

    TemporaryFolder m_shelf;
};

TEST_F(LessonInWindow, PredictionsAreGradedFromTheRunAndFoundAfterARestart) {
    {
        LessonWindow app;
        app.showLibrary();
        app.click("continue");
        EXPECT_THAT(app.staged(), HasSubstr("hot key expires"));
        EXPECT_EQ(app.find("pages"), nullptr);
        app.click("next");
        app.press(Qt::Key_Left);
        EXPECT_EQ(app.part(), LessonPart::SetUp);
        app.press(Qt::Key_Right);
        QTest::keyClicks(&app.get("guess"), "many");
        app.press(Qt::Key_Return);
        EXPECT_EQ(app.find("next"), nullptr);
        EXPECT_EQ(app.find("part:why"), nullptr);
        app.get<QLineEdit>("guess").selectAll();
        QTest::keyClicks(&app.get("guess"), "155");
        app.press(Qt::Key_Return);
        app.awaitVerdict();
        app.click("next");
        const double queries = app.session.run()->variants()[0].metrics()[Metric::DbQueries];
        EXPECT_THAT(app.staged(), HasSubstr("You predicted it: 155"));
        EXPECT_THAT(app.staged(),
                    HasSubstr(formatMetric(Metric::DbQueries, queries) + " No protection"));

        app.course.open(app.course.neighbour(1));
        predictAndRun(app, "choice0");
        app.click("next");
        EXPECT_THAT(app.staged(), HasSubstr("Not what you predicted: A"));
        app.click("part:predict");
        EXPECT_EQ(app.find("choice1"), nullptr);
    }
    LessonWindow app;
    app.showLibrary();
    const auto standingOf = [&](const QString& id) {
        return app.get("lesson:" + id).findChild<QLabel*>("standing")->text().toStdString();
    };
    EXPECT_THAT(app.textOf("lessonsDone"), HasSubstr("2 of 35"));
    EXPECT_THAT(standingOf("hot-key"), HasSubstr("predicted"));
    EXPECT_THAT(standingOf("mutex-or-logical"), HasSubstr("missed"));
    EXPECT_EQ(standingOf("the-other-999"), "");
}

TEST_F(LessonInWindow, SkippingThePredictionDoesNotCompleteALesson) {
    LessonWindow app;
    app.course.progress().noteLesson("hot-key", Standing::Seen, {});
    const QString id = openSample(app);
    app.click("next");
    app.press(Qt::Key_Right);
    EXPECT_EQ(app.part(), LessonPart::Predict);
    app.click("skip");
    app.awaitVerdict();
    app.click("part:why");
    EXPECT_THAT(app.staged(), HasSubstr("does not complete"));
    EXPECT_EQ(app.course.progress().ofLesson(id), Standing::Seen);
    app.click("lessons");
    EXPECT_THAT(app.textOf("lessonsDone"), HasSubstr(": 0 of"));
}

TEST_F(LessonInWindow, TheRunPlaysInStepsAndChangesAreComparedWithIt) {
    LessonWindow app;
    const QString id = openSample(app);
    EXPECT_THAT(app.staged(), HasSubstr("<b>Eight</b> at once"));
    predictAndRun(app, "choice1");
    EXPECT_TRUE(app.stage().playing());
    app.press(Qt::Key_Space);
    EXPECT_FALSE(app.stage().playing());
    app.click("step0");
    EXPECT_THAT(app.staged(), HasSubstr("8 requests arrive at once."));
    app.press(Qt::Key_Right);
    EXPECT_THAT(app.staged(), HasSubstr("Step 2 of"));
    app.click("picture");
    EXPECT_THAT(app.staged(), HasSubstr("GET"));

    app.click("part:why");
    EXPECT_THAT(app.staged(), HasSubstr("There were 8 queries."));
    app.click("lab");
    EXPECT_EQ(app.get<TimelineView>({}).visibleRange(), app.course.lesson()->evidenceRange);
    app.press(Qt::Key_0, Qt::ControlModifier);
    app.click("next");
    app.click("next");
    app.awaitEnd();
    EXPECT_THAT(app.staged(), HasSubstr("8 → 1 Bare"));
    EXPECT_EQ(app.course.progress().figuresOfLesson(id).value("1.db_queries"), 8);

    app.session.open("opening");
    EXPECT_EQ(app.find("stage"), nullptr);
}

TEST_F(LessonInWindow, AWhatIfRunsWithoutLeavingTheSlides) {
    LessonWindow app;
    openSample(app);
    app.press(Qt::Key_F5);
    turnTo(app, LessonPart::Watch);
    app.press(Qt::Key_W);
    const auto type = [&](const QString& text) {
        auto& field = app.get<QLineEdit>("whatIf:database.query_time");
        field.selectAll();
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
    };
    type("soon");
    EXPECT_THAT(app.session.problem().english(), HasSubstr("soon"));
    EXPECT_FALSE(app.session.live());
    type("90 ms");
    app.awaitEnd();
    EXPECT_EQ(app.session.run()->variants()[1].variant().settings.database.queryTime.mean(),
              std::chrono::milliseconds(90));
    EXPECT_TRUE(app.session.view().presenting());
    EXPECT_THAT(app.staged(), HasSubstr("With the change"));
}

TEST_F(LessonInWindow, ProductionValuesRunOnTheVirtualClock) {
    LessonWindow app;
    app.course.open(app.course.lessonWithId("watchdog"));
    app.course.setPosition({.part = LessonPart::TryIt});
    Q_EMIT app.course.changed();
    app.click("production");
    app.awaitEnd();
    EXPECT_GE(app.session.run()->end(), std::chrono::seconds(150));
    EXPECT_EQ(figuresOf(*app.session.run()).value("1.db_queries"), 3);
    EXPECT_EQ(figuresOf(*app.session.run()).value("2.lock_renewals"), 7);
}

TEST_F(LessonInWindow, TheOpeningPageComesAliveAndLeadsToALessonOrTheLab) {
    LessonWindow app;
    ASSERT_TRUE(OpeningPage::load(app.session));
    showOpeningPage(app.window.workspace());
    app.session.start();
    ASSERT_TRUE(QTest::qWaitFor(
        [&] { return app.session.run()->end() > std::chrono::milliseconds(2300); }, 20'000));
    const Figures figures = figuresOf(*app.session.run());
    for (const char* cost : {"1.db_queries", "2.waited", "3.stale_reads"}) {
        EXPECT_GT(figures.value(cost), 100) << cost;
    }
    EXPECT_GT(figures.value("2.lock_renewals"), 1);
    EXPECT_LT(figures.value("2.stale_reads"), figures.value("3.stale_reads") / 4);
    EXPECT_THAT(app.get<OpeningPage>("opening").frame().text().toStdString(),
                testing::AllOf(HasSubstr("Database"), HasSubstr("Watchdog"),
                               HasSubstr("Stale reads"), Not(HasSubstr("Latency"))));

    app.click("lab");
    EXPECT_NE(app.find<TimelineView>({}), nullptr);
    EXPECT_TRUE(app.session.live());
    EXPECT_TRUE(prefersLab());
    showOpeningPage(app.window.workspace());
    app.click("firstLesson");
    EXPECT_THAT(app.staged(), HasSubstr("hot key expires"));
    EXPECT_FALSE(prefersLab());
}

TEST_F(LessonInWindow, ARunThatContradictsTheLessonShowsItsFiguresAndIsNotGraded) {
    SampleLesson sample;
    sample.scenario.replace("db_queries = 1", "db_queries = 5");
    LessonWindow app;
    const QString id = openSample(app, sample);
    predictAndRun(app, "choice1");
    app.click("part:why");
    EXPECT_THAT(app.staged(), HasSubstr("did not go as the lesson describes"));
    EXPECT_THAT(app.staged(), Not(HasSubstr("There were")));
    EXPECT_THAT(app.staged(), HasSubstr("Longest latency"));
    EXPECT_EQ(app.course.progress().ofLesson(id), Standing::New);
}

TEST_F(LessonInWindow, ADisturbedRunSaysSoAndOffersAnother) {
    LessonWindow app;
    const QString id = openSample(app);
    cachestorm::Run stalled(app.course.lesson()->scenario);
    const Time end = std::chrono::milliseconds(300);
    stalled.append(
        0, {.until = end,
            .changes = {{.at = end / 2, .length = end / 2, .kind = ChangeKind::LoopStalled}}});
    stalled.append(1, {.until = end});
    stalled.setInfo({.serverInfos = {{}, {}}});
    saveRecording(stalled.recording(), m_shelf.path() / "1-sample/rehearsal.storm");
    app.click("next");
    app.click("choice1");
    app.click("showRehearsal");
    app.click("part:why");
    EXPECT_THAT(app.staged(), HasSubstr("too busy"));
    EXPECT_THAT(app.staged(), Not(HasSubstr("You predicted")));
    app.click("next");
    app.awaitVerdict();
    app.click("part:why");
    EXPECT_THAT(app.staged(), HasSubstr("You predicted it"));
    EXPECT_EQ(app.course.progress().ofLesson(id), Standing::Known);
}

TEST_F(LessonInWindow, AnAttachedRehearsalIsPresentedAsRecorded) {
    {
        LessonWindow app;
        openSample(app);
        app.course.run();
        app.awaitVerdict();
        app.course.attachRehearsal();

        const QString file = app.course.lesson()->rehearsal();
        app.course.open(app.course.lessonWithId("hot-key"));
        app.course.attachRehearsal(file);
        EXPECT_THAT(app.session.problem().english(), HasSubstr("not attached"));
        EXPECT_TRUE(app.course.lesson()->rehearsal().isEmpty());
    }
    LessonWindow app;
    openSample(app);
    app.press(Qt::Key_F5);
    turnTo(app, LessonPart::Why);
    EXPECT_EQ(app.session.state(), Session::State::Recorded);
    EXPECT_THAT(app.staged(), HasSubstr("Recorded"));
    EXPECT_THAT(app.staged(), HasSubstr("There were 8 queries."));
}

TEST_F(LessonInWindow, AClickerWalksThroughThePlaylist) {
    SampleLesson().writeTo(m_shelf, "2-left-out");
    const QString third = SampleLesson().writeTo(m_shelf, "3-next");
    LessonWindow app;
    const QString first = openSample(app);
    app.course.setPlaylist({third});
    PlaylistDialog dialog(app.course, &app.window);
    dialog.open();
    dialog.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&dialog));
    auto* list = dialog.findChild<QListWidget*>();
    list->setCurrentRow(list->count() - 2);
    ASSERT_EQ(list->currentItem()->data(Qt::UserRole).toString().toStdString(),
              first.toStdString());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      {10, list->visualItemRect(list->currentItem()).center().y()});
    ASSERT_EQ(list->currentItem()->checkState(), Qt::Checked);
    for (int row = list->currentRow(); row > 0; --row) {
        QTest::mouseClick(dialog.findChild<QWidget*>("up"), Qt::LeftButton);
    }
    dialog.accept();
    ASSERT_EQ(app.course.playlist().at(0)->id, first);
    app.window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&app.window));

    app.press(Qt::Key_F5);
    QTest::mouseClick(app.stage().viewport(), Qt::LeftButton);
    EXPECT_EQ(app.part(), LessonPart::Predict);
    app.press(Qt::Key_B);
    app.press(Qt::Key_C);
    EXPECT_EQ(app.course.guess(), 1);
    turnTo(app, LessonPart::Watch);
    EXPECT_FALSE(app.stage().playing());
    turnTo(app, LessonPart::Why);
    EXPECT_THAT(app.staged(), HasSubstr("The answer is B. More"));
    app.press(Qt::Key_Left);
    EXPECT_THAT(app.staged(), HasSubstr("The run is over."));
    turnTo(app, LessonPart::SetUp);
    EXPECT_EQ(app.course.lesson()->id, third);
    app.press(Qt::Key_Escape);
    EXPECT_FALSE(app.session.view().presenting());
    EXPECT_NE(app.find("lab"), nullptr);
}

TEST_F(LessonInWindow, TheLibraryNamesABrokenLessonBesideTheSoundOnes) {
    SampleLesson{.text = "title = ["}.writeTo(m_shelf, "2-broken");
    LessonWindow app;
    openSample(app);
    EXPECT_THAT(app.staged(), HasSubstr("Eight"));
    app.showLibrary();
    EXPECT_THAT(app.textOf("fault"), HasSubstr("2-broken/lesson.toml:1"));
    app.click("removeFolder");
    EXPECT_EQ(app.find("fault"), nullptr);
}

TEST_F(LessonInWindow, PracticeHidesTheAnswerKeepsMissesAndProvesByALesson) {
    LessonWindow app;
    app.showPractice();
    const InterviewQuestion* first = app.course.drill().current();
    EXPECT_EQ(app.textOf("ask"), first->ask.en.toStdString());
    EXPECT_EQ(app.find("answer"), nullptr);
    app.press(Qt::Key_Space);
    EXPECT_EQ(app.textOf("answer"), first->answer.en.toStdString());
    EXPECT_EQ(app.find("followUpAnswer"), nullptr);
    app.click("reveal");
    EXPECT_NE(app.find("followUpAnswer"), nullptr);
    app.press(Qt::Key_1);
    EXPECT_EQ(LearnerProgress().ofQuestion(first->id), Standing::Missed);

    for (app.click("reveal"); app.find("prove") == nullptr; app.click("reveal")) {
        app.click("knew");
    }
    app.click("prove");
    EXPECT_NE(app.find("stage"), nullptr);
    EXPECT_EQ(app.course.lesson()->id, app.course.drill().current()->lesson);
}

} // namespace
} // namespace cachestorm
