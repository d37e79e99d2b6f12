#include "tests/ui/lessons/sample_lesson.h"
#include "ui/lessons/revision_sheet.h"
#include "ui/lessons/shelf.h"
#include "ui/text/files.h"

#include <gmock/gmock.h>

#include <QFile>

namespace cachestorm {
namespace {

using testing::HasSubstr;

class LearnerProgressTest : public testing::Test {
protected:
    TemporaryFolder m_folder;
    QString m_file = pathOf(m_folder) + "/progress.json";
};

TEST_F(LearnerProgressTest, TwoWindowsKeepEachOthersWork) {
    LearnerProgress first(m_file);
    LearnerProgress second(m_file);
    first.noteLesson("a", Standing::Known, {{"1.served", 3}});
    second.noteLesson("b", Standing::Missed, {});
    first.noteQuestion("q", Standing::Missed);
    first.noteLesson("a", Standing::Seen, {{"1.served", 4}});

    const LearnerProgress later(m_file);
    EXPECT_EQ(later.ofLesson("a"), Standing::Known);
    EXPECT_EQ(later.figuresOfLesson("a").value("1.served"), 4);
    EXPECT_EQ(later.ofLesson("b"), Standing::Missed);
    EXPECT_EQ(later.ofQuestion("q"), Standing::Missed);
    EXPECT_EQ(later.ofLesson("c"), Standing::New);
}

TEST_F(LearnerProgressTest, ADamagedOrNewerFileIsNeverOverwritten) {
    for (const auto& [bytes, cause] : {std::pair{R"({"format": 1, "less)", "cannot be read"},
                                       {R"({"format": 1, "lessons": [1]})", "cannot be read"},
                                       {R"({"format": 2})", "newer"}}) {
        m_folder.write("progress.json", bytes);
        LearnerProgress progress(m_file);
        EXPECT_THAT(progress.problem().english(), HasSubstr(cause));
        progress.noteQuestion("q", Standing::Known);
        EXPECT_EQ(progress.ofQuestion("q"), Standing::Known);
        EXPECT_EQ(readWholeFile(m_file).toStdString(), bytes);

        QFile::remove(m_file);
        progress.noteQuestion("r", Standing::Known);
        EXPECT_TRUE(progress.problem().empty());
        EXPECT_EQ(LearnerProgress(m_file).ofQuestion("q"), Standing::Known);
    }
}

TEST_F(LearnerProgressTest, AMissedQuestionComesBackSoonAndFirstNextTime) {
    LearnerProgress progress(m_file);
    Drill drill(progress, {}, 1);
    const InterviewQuestion* missed = drill.current();
    EXPECT_NE(Drill(progress, {}, 2).current(), missed);
    drill.answer(false);
    for (std::size_t other = 0; other < Drill::gap; ++other) {
        EXPECT_NE(drill.current(), missed);
        drill.answer(true);
    }
    EXPECT_EQ(drill.current(), missed);

    LearnerProgress later(m_file);
    EXPECT_EQ(Drill(later, {}, 3).current(), missed);
}

TEST_F(LearnerProgressTest, ARoundAsksEachQuestionOfItsTopicOnce) {
    LearnerProgress progress(m_file);
    const Bilingual topic = interviewQuestions().back().topic;
    for (Drill drill(progress, topic, 1); drill.current() != nullptr; drill.answer(true)) {
        EXPECT_EQ(progress.ofQuestion(drill.current()->id), Standing::New);
    }
    for (const InterviewQuestion& question : interviewQuestions()) {
        EXPECT_EQ(progress.ofQuestion(question.id) == Standing::Known, question.topic == topic);
    }
}

TEST_F(LearnerProgressTest, TheSheetHasOwnFiguresThenMissedQuestionsAndNoMarkupFromLessons) {
    const Shelf shelf = Shelf::load(SampleLesson().writeTo(m_folder, "lesson"));
    const InterviewQuestion& last = interviewQuestions().back();
    LearnerProgress progress(m_file);
    progress.noteLesson(shelf.lessons.at(0)->id, Standing::Known, {{"1.db_queries", 4321}});
    progress.noteQuestion(last.id, Standing::Missed);

    const QString html = revisionSheet({shelf}, progress);
    EXPECT_THAT(html.toStdString(), HasSubstr("There were 4,321 queries."));
    EXPECT_THAT(html.toStdString(), HasSubstr("&lt;b&gt;Eight"));
    EXPECT_EQ(html.count(last.ask.en), 1);
    EXPECT_LT(html.indexOf(last.ask.en), html.indexOf(interviewQuestions().front().ask.en));

    const QString stem = pathOf(m_folder) + "/sheet";
    saveRevisionSheet(html, stem + ".html");
    saveRevisionSheet(html, stem + ".PDF");
    EXPECT_EQ(readWholeFile(stem + ".html").toStdString(), html.toStdString());
    EXPECT_THAT(readWholeFile(stem + ".PDF").toStdString(), testing::StartsWith("%PDF"));
    EXPECT_THAT(readWholeFile(stem + ".PDF").toStdString(), HasSubstr("%%EOF"));
    EXPECT_THROW(saveRevisionSheet(html, stem + ".doc"), Error);
}

} // namespace
} // namespace cachestorm
