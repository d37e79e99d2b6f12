#include "core/storm/storm.h"
#include "ui/console/snippets.h"
#include "ui/lessons/drill.h"
#include "ui/lessons/shelf.h"
#include "ui/lessons/verdict.h"
#include "ui/library/builtin_scenarios.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <QRegularExpression>
#include <QScopeGuard>

#include <algorithm>
#include <future>
#include <semaphore>
#include <set>

namespace cachestorm {
namespace {

const Shelf& builtInShelf() {
    static const Shelf shelf = Shelf::load(Shelf::builtIn);
    return shelf;
}

void expectBothLanguages(const Bilingual& text, const QString& owner) {
    static const QRegularExpression chinese("\\p{Han}");
    EXPECT_FALSE(text.en.isEmpty() || text.en.contains(chinese)) << owner.toStdString();
    EXPECT_TRUE(text.zh.contains(chinese)) << owner.toStdString() << ": " << text.en.toStdString();
}

std::set<QString> figuresNamedIn(const QString& text) {
    std::set<QString> names;
    for (const Measure& measure : placeholdersIn(text, SIZE_MAX)) {
        names.insert(measure.name());
    }
    return names;
}

TEST(LessonContent, EveryLessonLoadsAndIsAScenarioByName) {
    for (const Message& fault : builtInShelf().faults) {
        ADD_FAILURE() << fault.english();
    }
    EXPECT_EQ(builtInShelf().lessons.size(), 27U);
    for (const auto& lesson : builtInShelf().lessons) {
        EXPECT_EQ(findScenario(lesson->id.toStdString()), lesson->scenario);
    }
}

TEST(LessonContent, EveryLessonIsWholeInBothLanguages) {
    for (const auto& lesson : builtInShelf().lessons) {
        for (const Bilingual& text :
             {lesson->chapter, lesson->title, lesson->situation, lesson->question, lesson->verdict,
              lesson->why, lesson->production, lesson->experiment, lesson->followUp}) {
            expectBothLanguages(text, lesson->id);
        }
        for (const Lesson::Option& choice : lesson->choices) {
            expectBothLanguages(choice.text, lesson->id);
        }
        SCOPED_TRACE(lesson->id.toStdString());
        for (const Bilingual& name : lesson->variantNames) {
            EXPECT_FALSE(name.zh.isEmpty());
        }
        EXPECT_THAT(figuresNamedIn(lesson->verdict.en), testing::Not(testing::IsEmpty()));
        EXPECT_EQ(figuresNamedIn(lesson->verdict.en), figuresNamedIn(lesson->verdict.zh));
        EXPECT_TRUE(lesson->experimentScenario);
    }
}

TEST(LessonContent, EveryQuestionIsWholeShortEnoughToSayAndProvedByARealLesson) {
    std::set<QString> ids;
    for (const InterviewQuestion& question : interviewQuestions()) {
        SCOPED_TRACE(question.id.toStdString());
        EXPECT_TRUE(ids.insert(question.id).second);
        for (const Bilingual& text : {question.topic, question.ask, question.answer,
                                      question.followUp, question.followUpAnswer}) {
            expectBothLanguages(text, question.id);
        }
        if (!question.wrong.empty()) {
            expectBothLanguages(question.wrong, question.id);
        }
        EXPECT_LE(question.answer.en.split(' ').size(), 75);
        EXPECT_TRUE(question.lesson.isEmpty() ||
                    std::ranges::count(builtInShelf().lessons, question.lesson, &Lesson::id) == 1);
    }
    EXPECT_GE(ids.size(), 50U);
}

TEST(LessonContent, EverySnippetIsInBothLanguages) {
    EXPECT_FALSE(consoleSnippets().empty());
    for (const Snippet& snippet : consoleSnippets()) {
        EXPECT_FALSE(snippet.title.zh.isEmpty());
        for (const Snippet::Entry& step : snippet.steps) {
            expectBothLanguages(step.note, step.command);
        }
    }
}

/// What is wrong with a run of the lesson; empty if nothing is. Only a disturbed run is repeated.
std::string faultsInRunOf(const Lesson& lesson) {
    ServerProvider servers;
    for (int triesLeft = 3;; --triesLeft) {
        Run run(lesson.scenario);
        Storm(run, servers).wait();
        const Verdict verdict = Verdict::of(lesson, run);
        if (verdict.asDescribed && lesson.isPlayedBy(run)) {
            return {};
        }
        if (!verdict.disturbed || triesLeft == 0) {
            return fmt::format("{} choices hold in {}", verdict.choices.size(), toJson(run));
        }
    }
}

std::vector<std::string> builtInChapters() {
    std::vector<std::string> chapters;
    for (const auto& lesson : builtInShelf().lessons) {
        chapters.push_back(lesson->chapter.en.toStdString());
    }
    chapters.erase(std::unique(chapters.begin(), chapters.end()), chapters.end());
    return chapters;
}

class LessonRuns : public testing::TestWithParam<std::string> {};

TEST_P(LessonRuns, ShowWhatTheyClaimAndSettleTheirQuestion) {
    // Storms mostly wait, so a few fit side by side.
    std::counting_semaphore<3> room(3);
    std::map<std::string, std::future<std::string>> runs;
    for (const auto& lesson : builtInShelf().lessons) {
        if (lesson->chapter.en.toStdString() == GetParam()) {
            room.acquire();
            runs[lesson->id.toStdString()] = std::async(std::launch::async, [&room, lesson] {
                const auto leave = qScopeGuard([&room] { room.release(); });
                return faultsInRunOf(*lesson);
            });
        }
    }
    for (auto& [name, faults] : runs) {
        EXPECT_EQ(faults.get(), "") << name;
    }
}

INSTANTIATE_TEST_SUITE_P(Chapter, LessonRuns, testing::ValuesIn(builtInChapters()));

} // namespace
} // namespace cachestorm
