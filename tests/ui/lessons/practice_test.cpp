#include "tests/ui/lessons/lesson_window.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace cachestorm {
namespace {

class PracticeInWindow : public testing::Test {
    void SetUp() override { forgetLearner(); }
};

TEST_F(PracticeInWindow, TypingNarrowsTheListAndAClickStartsThere) {
    LessonWindow app;
    app.showPractice();
    app.click("browse");
    auto& list = app.get<QTreeWidget>("questionList");
    EXPECT_EQ(list.topLevelItemCount(), std::ssize(interviewQuestions()));

    // Space and the digits are the drill's keys, but here they are text.
    for (const char letter : std::string("delex 8.4")) {
        QTest::keyClick(app.window.windowHandle(), letter);
    }
    EXPECT_EQ(app.get<QLineEdit>("questionSearch").text(), "delex 8.4");
    EXPECT_EQ(app.course.drill().revealed(), 0);
    ASSERT_EQ(list.topLevelItemCount(), 2);
    const QString second = list.topLevelItem(1)->text(0);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.topLevelItem(1)).center());
    EXPECT_EQ(app.textOf("ask"), second.toStdString());
    EXPECT_EQ(app.course.drill().left(), 2U);

    app.press(Qt::Key_Space);
    app.press(Qt::Key_1);
    app.click("browse");
    EXPECT_EQ(app.get<QTreeWidget>("questionList").topLevelItem(1)->text(2), "Missed it");
    app.press(Qt::Key_Z);
    app.press(Qt::Key_Return);
    EXPECT_EQ(app.textOf("matchCount"), "No question has all of those words.");
    EXPECT_FALSE(app.get("practiseMatches").isEnabled());
    app.press(Qt::Key_Escape);
    EXPECT_NE(app.find("ask"), nullptr);
}

TEST_F(PracticeInWindow, ASearchFindsEitherLanguage) {
    const QuestionList found = questionsMatching(" 跳表  SKIP ");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found.front()->id, "sorted-sets");
}

TEST_F(PracticeInWindow, TenForTomorrowEndsInASummaryOfWhatWasMissedAtFirst) {
    LessonWindow app;
    app.showPractice();
    app.click("tenForTomorrow");
    const std::string first = tenForTomorrow().front()->ask.en.toStdString();
    EXPECT_EQ(app.textOf("ask"), first);
    for (int answer = 0; answer < 11; ++answer) {
        app.press(Qt::Key_Space);
        app.press(answer == 0 ? Qt::Key_1 : Qt::Key_2);
    }
    EXPECT_EQ(app.textOf("roundSummary"), "You knew 9 of 10 at the first try.");
    EXPECT_EQ(app.textOf("missedAsk"), first);
    app.click("practiseMissed");
    EXPECT_EQ(app.textOf("ask"), first);
    EXPECT_EQ(app.course.drill().left(), 1U);
}

TEST_F(PracticeInWindow, ARoundEndedEarlyCountsOnlyWhatWasAnswered) {
    LessonWindow app;
    app.showPractice();
    app.click("reveal");
    app.click("knew");
    const QString unanswered = app.course.drill().current()->id;
    app.click("endRound");
    EXPECT_EQ(app.textOf("roundSummary"), "You knew 1 of 1 at the first try.");
    EXPECT_EQ(app.find("practiseMissed"), nullptr);
    EXPECT_EQ(LearnerProgress().ofQuestion(unanswered), Standing::New);
}

} // namespace
} // namespace cachestorm
