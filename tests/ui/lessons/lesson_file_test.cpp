#include "tests/support/history_builder.h"
#include "tests/ui/lessons/sample_lesson.h"
#include "ui/lessons/shelf.h"
#include "ui/lessons/verdict.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using testing::HasSubstr;

TEST(LessonFile, ABrokenOneNamesItsFaultAndLeavesTheOthers) {
    struct Slip {
        const char* right;
        const char* wrong;
        const char* named;
    };
    for (const Slip& slip : std::vector<Slip>{
             {"why.en", "wy.en", "lesson.toml:3: wy"},
             {"why.en = \"Nothing stops them.\"", "", "\"why\" is missing"},
             {"why.en", "why", "lesson.toml:3: why"},
             {"miss.\"", "miss.", "lesson.toml:2"},
             {"{1.db_queries}", "{1.db_querys}", "db_queries"},
             {"{1.db_queries}", "{3.db_queries}", "variant that the scenario does not have"},
             {"1.db_queries = 1", "1.db_queries is 1", "lesson.toml:11"},
             {"when = [\"1.db_queries = 1\"]", "", "needs \"when\""},
             {"[predict]", "[predict]\nfigure = \"1.served\"", "either"},
             {"\"120ms\"", "\"10ms\"", "must come before"},
             {"strategy = mutex", "strategy = mutx", "mutex"},
             {"why.en", "tracks = [\"lok\"]\nwhy.en", "lock"},
             {"why.en", "variants.zh = [\"一个\"]\nwhy.en", "one name for each"},
             {"traffic.rate", "trafic.rate", "scenario.toml:2"}}) {
        TemporaryFolder folder;
        SampleLesson broken;
        broken.text.replace(slip.right, slip.wrong);
        broken.scenario.replace(slip.right, slip.wrong);
        broken.writeTo(folder, "1-broken");
        SampleLesson().writeTo(folder, "2-sound");

        const Shelf shelf = Shelf::load(pathOf(folder));
        EXPECT_EQ(shelf.lessons.size(), 1U) << slip.wrong;
        ASSERT_EQ(shelf.faults.size(), 1U) << slip.wrong;
        EXPECT_THAT(shelf.faults[0].english(), HasSubstr("1-broken"));
        EXPECT_THAT(shelf.faults[0].english(), HasSubstr(slip.named));
    }
}

TEST(LessonFile, AMissingOrHugeFileOrAnEmptyFolderIsNamed) {
    TemporaryFolder folder;
    const auto fault = [&] { return Shelf::load(pathOf(folder)).faults.at(0).english(); };
    EXPECT_THAT(fault(), HasSubstr("There is no lesson in"));
    folder.write("lesson.toml", SampleLesson().text.toStdString());
    EXPECT_THAT(fault(), HasSubstr("scenario.toml is missing"));
    folder.write("lesson.toml", QString("a.").repeated(500'000).toStdString() + "a = 1");
    EXPECT_THAT(fault(), HasSubstr("too large"));
}

TEST(LessonFile, ReadsAsSavedOnWindowsAndInOneLanguage) {
    TemporaryFolder folder;
    SampleLesson sample;
    sample.text.replace("why.en = \"Nothing stops them.\"", "Why.ZH = \"没有锁。\"");
    sample.text = QChar(QChar::ByteOrderMark) + sample.text.replace("\n", "\r\n");
    const Lesson lesson = loadLesson(sample.writeTo(folder, "第一课"));

    for (const Language language : {Language::Chinese, Language::English}) {
        setLanguage(language);
        EXPECT_EQ(lesson.why.text(), "没有锁。");
        EXPECT_EQ(lesson.situation.text(), "Eight requests miss.");
    }
}

TEST(LessonFile, FoldersSortByTheirNumbers) {
    TemporaryFolder folder;
    SampleLesson().writeTo(folder, "10-last");
    const QString first = SampleLesson().writeTo(folder, "9-first");
    EXPECT_EQ(Shelf::load(pathOf(folder)).lessons.at(0)->folder, first);
}

TEST(LessonGrading, ConditionsReadTheFigures) {
    const Figures figures{{"1.db_queries", 150}, {"2.db_queries", 1}, {"1.max_ms", 800}};
    const auto holds = [&](const char* text) {
        return allHold({Condition::parse(text, 2)}, figures);
    };
    for (const char* text : {"1.db_queries = 150", "1.db_queries>=150", "1.max_ms = 300..1000",
                             "1.max_ms < 1 s", "2.db_queries < 1.db_queries"}) {
        EXPECT_TRUE(holds(text)) << text;
    }
    for (const char* text : {"1.db_queries > 150", "2.db_queries = 0", "1.max_ms > 0.9s",
                             "1.db_queries <= 2.db_queries"}) {
        EXPECT_FALSE(holds(text)) << text;
    }
    EXPECT_EQ(withFigures("{1.db_queries} of product:{1001}, {2.served}", figures),
              "150 of product:{1001}, ?");
}

TEST(LessonGrading, ANumberIsRightWithinItsTolerance) {
    const Lesson lesson{.number = Measure{0, Metric::DbQueries}, .tolerance = 0.25};
    const Verdict verdict{.figures = {{"1.db_queries", 200}}};
    EXPECT_TRUE(verdict.confirms(lesson, 150));
    EXPECT_TRUE(verdict.confirms(lesson, 250));
    EXPECT_FALSE(verdict.confirms(lesson, 149));
    EXPECT_FALSE(verdict.confirms(lesson, 251));
}

TEST(LessonFile, AnOlderOneThatNamesStampedeStillFindsItsPenetration) {
    using namespace std::chrono_literals;
    TemporaryFolder folder;
    SampleLesson older;
    older.text.replace("[evidence]", "[evidence]\nfinding = \"stampede\"");
    const Lesson lesson = loadLesson(older.writeTo(folder, "older"));

    HistoryBuilder history;
    history.query({600ms, 650ms}, 1, QueryEventKind::NoRow);
    history.query({660ms, 700ms}, 2, QueryEventKind::NoRow);
    cachestorm::Run run{Scenario()};
    run.append(0, history.until(1s));

    ASSERT_EQ(run.variants()[0].findings().at(0).kind, FindingKind::Penetration);
    EXPECT_EQ(lesson.evidenceIn(run), (TimeRange{500ms, 725ms}));
}

} // namespace
} // namespace cachestorm
