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
#include <map>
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
    EXPECT_EQ(builtInShelf().lessons.size(), 35U);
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

TEST(LessonContent, EveryBuiltInScenarioHasAChineseName) {
    setLanguage(Language::Chinese);
    const auto restore = qScopeGuard([] { setLanguage(Language::English); });
    for (const auto& [name, title] : builtinScenarios()) {
        EXPECT_TRUE(QString::fromStdString(title).contains(QRegularExpression("\\p{Han}"))) << name;
    }
    EXPECT_EQ(builtinScenario("hot-key").variants.front().name, "无防护");
}

/// The choice that comes true in each lesson that has choices. LessonRuns holds it against a run.
std::size_t rightChoiceOf(const Lesson& lesson) {
    static const std::map<QString, char> letters{{"mutex-or-logical", 'B'},
                                                 {"the-other-999", 'C'},
                                                 {"waiting-runs-out", 'A'},
                                                 {"lock-scope", 'C'},
                                                 {"holder-crashes", 'B'},
                                                 {"unique-token", 'B'},
                                                 {"lua-unlock", 'B'},
                                                 {"reentry", 'C'},
                                                 {"stuck-holder", 'A'},
                                                 {"gc-pause", 'C'},
                                                 {"how-stale", 'C'},
                                                 {"who-unlocks", 'B'},
                                                 {"refresh-ahead", 'A'},
                                                 {"consistency", 'A'},
                                                 {"failover", 'B'},
                                                 {"redlock", 'C'},
                                                 {"cluster", 'A'},
                                                 {"avalanche", 'B'},
                                                 {"limit-break-degrade", 'C'},
                                                 {"limiter-lua", 'A'},
                                                 {"course-code", 'D'},
                                                 {"transactional", 'A'},
                                                 {"write-orders", 'C'},
                                                 {"failed-delete", 'B'},
                                                 {"replica-lag", 'C'},
                                                 {"two-level", 'B'},
                                                 {"stays-down", 'D'},
                                                 {"which-is-which", 'B'}};
    return static_cast<std::size_t>(letters.at(lesson.id) - 'A');
}

TEST(LessonContent, NoChoiceGivesAReason) {
    // A reason is easier to invent for a wrong choice, so it would mark that choice as wrong.
    const QRegularExpression reason(R"([:：]|\b(because|since|so)\b|因为|毕竟|所以|本来)");
    for (const auto& lesson : builtInShelf().lessons) {
        for (const Lesson::Option& choice : lesson->choices) {
            const QString text = choice.text.en + ' ' + choice.text.zh;
            EXPECT_FALSE(text.contains(reason)) << text.toStdString();
        }
    }
}

TEST(LessonContent, NeitherPlaceNorLengthGivesTheAnswerAway) {
    std::map<std::string, double> wins;
    double questions = 0;
    for (const auto& lesson : builtInShelf().lessons) {
        if (lesson->choices.empty()) {
            continue;
        }
        ++questions;
        const std::size_t right = rightChoiceOf(*lesson);
        wins["first"] += right == 0 ? 1 : 0;
        wins["second"] += right == 1 ? 1 : 0;
        wins["third"] += right == 2 ? 1 : 0;
        wins["last"] += right + 1 == lesson->choices.size() ? 1 : 0;
        for (const auto& [language, text] :
             {std::pair{"English", &Bilingual::en}, std::pair{"Chinese", &Bilingual::zh}}) {
            std::vector<qsizetype> lengths;
            for (const Lesson::Option& choice : lesson->choices) {
                lengths.push_back((choice.text.*text).size());
            }
            // A guesser picks at random among choices of the same length.
            const double share =
                1.0 / static_cast<double>(std::ranges::count(lengths, lengths[right]));
            wins[fmt::format("longest in {}", language)] +=
                lengths[right] == std::ranges::max(lengths) ? share : 0;
            wins[fmt::format("shortest in {}", language)] +=
                lengths[right] == std::ranges::min(lengths) ? share : 0;
        }
    }
    // Chance is about 0.3. A rule that nearly always loses is a tell as well.
    for (const auto& [rule, won] : wins) {
        EXPECT_GT(won / questions, 0.15) << rule;
        EXPECT_LT(won / questions, 0.42) << rule;
    }
}

/// What is wrong with a run of the lesson; empty if nothing is. Only a disturbed run is repeated.
std::string faultsInRunOf(const Lesson& lesson) {
    ServerProvider servers;
    for (int triesLeft = 3;; --triesLeft) {
        Run run(lesson.scenario);
        Storm(run, servers).wait();
        const Verdict verdict = Verdict::of(lesson, run);
        if (verdict.asDescribed && lesson.isPlayedBy(run) &&
            (lesson.number || verdict.choices.front() == rightChoiceOf(lesson))) {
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
