#include "tests/ui/lessons/lesson_window.h"

#include "tests/ui/lessons/sample_lesson.h"

#include <QLineEdit>

namespace cachestorm {
namespace {

using testing::HasSubstr;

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

    TemporaryFolder m_shelf;
};

TEST_F(LessonInWindow, PredictionsAreGradedFromTheRunAndFoundAfterARestart) {
    {
        LessonWindow app;
        app.showLibrary();
        app.click("continue");
        EXPECT_THAT(app.textOf("lessonTitle"), HasSubstr("hot key expires"));
        EXPECT_FALSE(app.get("run").isEnabled());
        QTest::keyClicks(&app.get("guess"), "many");
        EXPECT_FALSE(app.get("run").isEnabled());
        app.get<QLineEdit>("guess").selectAll();
        QTest::keyClicks(&app.get("guess"), "155");
        EXPECT_EQ(app.find("why"), nullptr);
        app.click("run");
        app.awaitVerdict();
        EXPECT_NE(app.find("right"), nullptr);
        const double queries = app.session.run()->variants()[0].metrics()[Metric::DbQueries];
        EXPECT_THAT(app.textOf("verdict"), HasSubstr(formatMetric(Metric::DbQueries, queries)));

        app.click("next");
        app.click("choice0");
        app.click("run");
        app.awaitVerdict();
        EXPECT_NE(app.find("wrong"), nullptr);
        app.click("choice1");
        EXPECT_EQ(app.course.guess(), 0);
    }
    LessonWindow app;
    app.showLibrary();
    const auto standingOf = [&](const QString& id) {
        return app.get("lesson:" + id).findChild<QLabel*>("standing")->text().toStdString();
    };
    EXPECT_THAT(app.textOf("lessonsDone"), HasSubstr("2 of 27"));
    EXPECT_THAT(standingOf("hot-key"), HasSubstr("predicted"));
    EXPECT_THAT(standingOf("mutex-or-logical"), HasSubstr("missed"));
    EXPECT_EQ(standingOf("the-other-999"), "");
}

TEST_F(LessonInWindow, TheVerdictLeadsToTheEvidenceAndAnExperimentIsComparedWithIt) {
    LessonWindow app;
    const QString id = openSample(app);
    EXPECT_EQ(app.get<QLabel>("lessonTitle").textFormat(), Qt::PlainText);
    app.click("choice1");
    app.click("run");
    app.awaitVerdict();
    EXPECT_EQ(app.textOf("verdict"), "There were 8 queries.");

    app.click("evidence");
    EXPECT_EQ(app.get<TimelineView>({}).visibleRange(), app.course.lesson()->evidenceRange);
    app.click("replay");
    EXPECT_TRUE(app.session.playback().playing());
    EXPECT_LT(app.session.playback().speed(), 0.2);

    app.click("try");
    app.awaitEnd();
    EXPECT_THAT(app.get("figures").findChildren<QLabel*>(),
                testing::Contains(testing::ResultOf([](QLabel* label) { return label->text(); },
                                                    QString("8 → 1"))));
    EXPECT_EQ(app.course.progress().figuresOfLesson(id).value("1.db_queries"), 8);

    app.session.open("opening");
    EXPECT_EQ(app.find("lessonTitle"), nullptr);
}

TEST_F(LessonInWindow, ARunThatContradictsTheLessonShowsItsFiguresAndIsNotGraded) {
    SampleLesson sample;
    sample.scenario.replace("db_queries = 1", "db_queries = 5");
    LessonWindow app;
    const QString id = openSample(app, sample);
    app.click("choice1");
    app.click("run");
    app.awaitVerdict();
    EXPECT_THAT(app.textOf("doubt"), HasSubstr("did not go as the lesson describes"));
    EXPECT_EQ(app.find("verdict"), nullptr);
    EXPECT_NE(app.find("figures"), nullptr);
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
    app.click("choice1");
    app.course.showRehearsal();
    EXPECT_THAT(app.textOf("doubt"), HasSubstr("too busy"));
    EXPECT_EQ(app.find("right"), nullptr);

    app.click("run");
    app.awaitVerdict();
    EXPECT_NE(app.find("right"), nullptr);
    EXPECT_EQ(app.course.progress().ofLesson(id), Standing::Known);
}

TEST_F(LessonInWindow, AnAttachedRehearsalIsPresentedAsRecorded) {
    {
        LessonWindow app;
        openSample(app);
        app.course.run();
        app.awaitVerdict();
        app.course.attachRehearsal();

        const QString file = app.course.rehearsal();
        app.course.open(app.course.lessonWithId("hot-key"));
        app.course.attachRehearsal(file);
        EXPECT_THAT(app.session.problem().english(), HasSubstr("not attached"));
        EXPECT_TRUE(app.course.rehearsal().isEmpty());
    }
    LessonWindow app;
    openSample(app);
    app.press(Qt::Key_F5);
    for (int slide = 0; slide < 3; ++slide) {
        app.press(Qt::Key_PageDown);
    }
    EXPECT_EQ(app.session.state(), Session::State::Recorded);
    EXPECT_THAT(app.textOf("recorded"), HasSubstr("Recorded"));
    EXPECT_EQ(app.textOf("verdict"), "There were 8 queries.");
}

TEST_F(LessonInWindow, AClickerWalksThroughALessonAndTheAnswerWaitsForIt) {
    const QString second = SampleLesson().writeTo(m_shelf, "2-next");
    LessonWindow app;
    openSample(app);
    app.press(Qt::Key_F5);
    app.press(Qt::Key_PageDown);
    app.press(Qt::Key_PageDown);
    app.awaitVerdict();
    EXPECT_EQ(app.find("answer"), nullptr);
    app.press(Qt::Key_PageDown);
    EXPECT_EQ(app.textOf("answer"), "B  More");
    app.press(Qt::Key_PageUp);
    EXPECT_EQ(app.find("answer"), nullptr);
    EXPECT_FALSE(app.session.live());

    for (int slide = raw(Slide::Run); slide < raw(Slide::Experiment); ++slide) {
        app.press(Qt::Key_PageDown);
    }
    app.awaitEnd();
    EXPECT_EQ(app.course.experiment().value().figures.value("1.db_queries"), 1);
    app.press(Qt::Key_PageDown);
    app.press(Qt::Key_PageDown);
    EXPECT_EQ(app.course.lesson()->id, second);
    EXPECT_EQ(app.course.slide(), Slide::Situation);
    app.press(Qt::Key_Escape);
    EXPECT_NE(app.find("lessonTitle"), nullptr);
}

TEST_F(LessonInWindow, NoSlideOfTextIsClippedOnASmallProjector) {
    LessonWindow app;
    app.press(Qt::Key_F5);
    app.window.setWindowState({});
    app.window.resize(1024, 768);
    for (const Language language : {Language::English, Language::Chinese}) {
        setLanguage(language);
        for (const auto& lesson : app.course.shelves().front().lessons) {
            app.course.open(lesson);
            for (const Slide slide : {Slide::Situation, Slide::Predict, Slide::Why}) {
                app.course.setSlide(slide);
                for (const QLabel* label : app.get("slide").findChildren<QLabel*>()) {
                    EXPECT_GE(label->height(), label->heightForWidth(label->width()))
                        << label->text().toStdString();
                    EXPECT_GE(label->font().pixelSize(), 18) << label->text().toStdString();
                }
            }
        }
    }
    setLanguage(Language::English);
}

TEST_F(LessonInWindow, TheLibraryNamesABrokenLessonBesideTheSoundOnes) {
    SampleLesson{.text = "title = ["}.writeTo(m_shelf, "2-broken");
    LessonWindow app;
    openSample(app);
    EXPECT_THAT(app.textOf("lessonTitle"), HasSubstr("Eight"));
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
    EXPECT_NE(app.find("lessonTitle"), nullptr);
    EXPECT_EQ(app.course.lesson()->id, app.course.drill().current()->lesson);
}

} // namespace
} // namespace cachestorm
