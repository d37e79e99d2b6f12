#include "core/tuning/conclusions.h"
#include "core/tuning/spring_settings.h"
#include "core/tuning/study_results.h"
#include "tests/support/refusal.h"
#include "tests/unit/tuning/model_storm.h"

#include <gmock/gmock.h>

#include <condition_variable>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

StudyPlan searchOf(Scenario scenario,
                   std::initializer_list<const char*> ranges = {"lock.lease=100ms..3s"},
                   int jobs = 8) {
    StudyPlan plan{.kind = StudyPlan::Kind::Tune, .scenario = std::move(scenario), .jobs = jobs};
    for (const char* text : ranges) {
        plan.axes.push_back(parseRangeAxis(text));
    }
    return plan;
}

Settings recommendedBy(const Study& study) {
    return study.plan.scenarioAt(study.recommended.value()).settingsOf({});
}

std::string allWordsOf(const Study& study) {
    const StudyConclusions conclusions = conclusionsOf(study);
    std::string words = conclusions.headline.text();
    for (const Message& detail : conclusions.details) {
        words += '\n' + detail.text();
    }
    return words;
}

TEST(Search, RecommendsTheMiddleAndNamesWhatBindsAtEachEnd) {
    const Study study = conducted(searchOf(leaseScenario(2000)));
    EXPECT_GT(recommendedBy(study).lock.lease, 650ms);
    EXPECT_LT(recommendedBy(study).lock.lease, 1000ms);
    EXPECT_THAT(allWordsOf(study),
                testing::AllOf(HasSubstr("lock.lease is safe from 400ms to 1.6s."),
                               HasSubstr("Below: At 380ms, lock_overlap_ms = 0 is missed"),
                               HasSubstr("Above: At 1.7s, max_ms <= 2000 is missed in \"crash\"")));
}

TEST(Search, FindsAnyWindowThatHasAValueInIt) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const auto load = std::chrono::milliseconds(150 + (random() % 1500));
        const auto longest = load * (112 + (random() % 60)) / 100;
        Scenario scenario = leaseScenario(static_cast<int>((load + longest).count()));
        scenario.setEverywhere("database.query_time", Spread::fixed(load));
        const Study study =
            conducted(searchOf(scenario, {"lock.lease=100ms..3s"}, 1 + (round % 12)));
        ASSERT_TRUE(study.recommended) << load.count() << " to " << longest.count();
        EXPECT_GE(recommendedBy(study).lock.lease, load);
        EXPECT_LE(recommendedBy(study).lock.lease, longest);
    }
}

TEST(Search, NamesTheLimitsThatConflictAndTheNearestMiss) {
    const Study study = conducted(searchOf(leaseScenario(600)));
    EXPECT_EQ(study.verdict(), StudyVerdict::Missed);
    EXPECT_THAT(
        allWordsOf(study),
        testing::AllOf(HasSubstr("These limits conflict: lock_overlap_ms = 0, max_ms <= 600\n"),
                       HasSubstr("lock_overlap_ms = 0 was met only within lock.lease = 400ms..3s."),
                       HasSubstr("The nearest miss is lock.lease = ")));
    EXPECT_THAT(allWordsOf(conducted(searchOf(leaseScenario(100)))),
                HasSubstr("max_ms <= 100 was never met"));
}

TEST(Search, IsNotFooledByTurningRequestsAway) {
    const auto ranges = {"lock.lease=100ms..3s", "lock.wait=10ms..5s"};
    const Settings settings = recommendedBy(conducted(searchOf(leaseScenario(2000), ranges)));
    EXPECT_GT(settings.lock.lease, 480ms);
    EXPECT_LT(settings.lock.lease, 1400ms);
    EXPECT_GT(settings.lock.wait, settings.lock.lease + 600ms);

    Scenario lenient = leaseScenario(600);
    EXPECT_FALSE(conducted(searchOf(lenient, ranges)).recommended);
    lenient.shared.expectations.push_back(Expectation::parse(Metric::ErrorRatio, "<= 1"));
    EXPECT_LE(recommendedBy(conducted(searchOf(lenient, ranges))).lock.wait, 600ms);
}

TEST(Search, AlsoTriesTheSlowTailOfASpread) {
    Scenario scenario = leaseScenario(2000);
    scenario.setEverywhere("database.query_time", Spread{Spread::Shape::LogNormal, 100ms, 900ms});
    const Study study = conducted(searchOf(scenario));
    EXPECT_GE(recommendedBy(study).lock.lease, 900ms);

    const Scenario tuned = parseScenario(toToml(study.plan.scenarioAt(*study.recommended)), "");
    EXPECT_EQ(tuned.variants.size(), 4U);
    EXPECT_EQ(searchOf(tuned).scenarioAt(*study.recommended), tuned);
}

TEST(Search, DoesNotRecommendWhatPassesOnlyOnTheFirstSeed) {
    const Study study = conducted(
        searchOf(leaseScenario(2000)), [](Scenario scenario, const std::stop_token& stop) {
            if (scenario.settingsOf({}).seed != 1) {
                scenario.setEverywhere("database.query_time", Spread::fixed(900ms));
            }
            return modelStorm(scenario, stop);
        });
    EXPECT_GE(recommendedBy(study).lock.lease, 900ms);
    EXPECT_LE(recommendedBy(study).lock.lease, 1100ms);
}

TEST(Search, EndsRunsThatOutlastTheBudget) {
    StudyPlan plan = searchOf(leaseScenario(2000));
    plan.scenario.setEverywhere("duration", Duration(1ms));
    plan.budget = 50ms;
    const Study study = conducted(plan, [](const Scenario&, const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait(lock, stop, [] { return false; });
        return std::optional<TrialResult>();
    });
    EXPECT_TRUE(study.cells.empty());
    EXPECT_FALSE(study.interrupted);
    EXPECT_THAT(allWordsOf(study), HasSubstr("No run ended in that time"));
}

TEST(Search, OutOfTimeSaysWhatWasTriedAndClaimsNoMore) {
    for (const int mostMilliseconds : {100, 2000}) {
        const Study study =
            conducted(withLittleTime(searchOf(leaseScenario(mostMilliseconds))), endingOnlyOnce());
        EXPECT_THAT(allWordsOf(study),
                    testing::AllOf(testing::StartsWith("No answer: the budget of 300 ms ran out"),
                                   HasSubstr("Of lock.lease = 100ms..3s, these were tried: 550ms."),
                                   testing::Not(HasSubstr("never met"))));
        const auto json = nlohmann::json::parse(toJson(study));
        EXPECT_EQ(json["inconclusive"], true);
        EXPECT_EQ(json["out_of_time"], true);
        EXPECT_TRUE(json["conflict"].empty());
        EXPECT_EQ(json["cells"].size(), 1U);
    }
}

TEST(Search, ThatIsStoppedDoesNotSayThatNothingPasses) {
    const Study study =
        runStudy(searchOf(leaseScenario(100)), modelStorm,
                 [](const Study& sofar, const StudyProgress&) { return sofar.runs == 0; });
    EXPECT_THAT(allWordsOf(study), testing::StartsWith("No answer: the search did not finish."));
}

TEST(Search, NeverCallsSafeWhereAnEventDidNotFire) {
    const auto untestedAbove = [](Duration lease) {
        return conducted(searchOf(leaseScenario(2000)),
                         [=](const Scenario& scenario, const std::stop_token& stop) {
                             auto result = modelStorm(scenario, stop);
                             result->untested = scenario.settingsOf({}).lock.lease > lease;
                             return result;
                         });
    };
    EXPECT_THAT(allWordsOf(untestedAbove(450ms)),
                testing::AllOf(HasSubstr("safe from 400ms to 440ms."),
                               HasSubstr("Above: At 470ms an event never fired")));
    const Study nowhere = untestedAbove(0ms);
    EXPECT_EQ(nowhere.verdict(), StudyVerdict::Inconclusive);
    EXPECT_THAT(allWordsOf(nowhere),
                HasSubstr("wherever the limits were met, an event never fired"));
}

TEST(Search, RefusesWhatItCannotSearch) {
    const auto refusalOfRange = [](const char* range) {
        return refusalOf([&] { searchOf(leaseScenario(2000), {range}).check(); });
    };
    EXPECT_THAT(refusalOfRange("lock.lease=1s"), HasSubstr("takes a range"));
    EXPECT_THAT(refusalOfRange("lock.lease=2s..1s"), HasSubstr("lower value to a higher"));
    EXPECT_THAT(refusalOfRange("lock.watchdog=false..true"), HasSubstr("List its values"));
    EXPECT_THAT(refusalOfRange("cache.beta=1..2"), HasSubstr("no effect"));
    EXPECT_THAT(refusalOfRange("duration=1m..2m"), HasSubstr("too short"));
}

/// With each range at its low end.
std::string springFileFor(const char* toml, std::initializer_list<const char*> ranges) {
    return springSettingsOf(searchOf(parseScenario(toml, ""), ranges), GridPoint(ranges.size()));
}

std::vector<std::string> propertiesIn(const std::string& file) {
    std::vector<std::string> properties;
    std::istringstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty() && !line.starts_with('#')) {
            properties.push_back(line);
        }
    }
    return properties;
}

TEST(SpringSettings, HoldWhatWasTunedOrStatedAndNothingElse) {
    using testing::ElementsAre;
    EXPECT_THAT(propertiesIn(springFileFor("", {"lock.lease=2s..3s"})),
                ElementsAre("cachestorm.lock.lease-ms=2000"));
    EXPECT_THAT(
        propertiesIn(
            springFileFor("variant = [{ app.threads = 50 }]",
                          {"database.pool=7..9", "cache.null_ttl=1m..2m", "traffic.rate=5..9"})),
        ElementsAre("server.tomcat.threads.max=50", "spring.datasource.hikari.maximum-pool-size=7",
                    "cachestorm.cache.null-ttl-ms=60000"));
    EXPECT_THAT(
        propertiesIn(springFileFor(
            "strategy = 'none'\nlock.wait = '1s'\napp = { queue = 5, redis_timeout = '1s' }",
            {"database.pool_timeout=10ms..1s"})),
        ElementsAre("server.tomcat.max-connections=205",
                    "spring.datasource.hikari.connection-timeout=250",
                    "spring.data.redis.timeout=1000ms"));
}

TEST(SpringSettings, ComeWithTheJavaThatReadsThem) {
    EXPECT_THAT(
        springFileFor("variant = [{ strategy = 'none' }, { lock.kind = 'redisson' }]",
                      {"lock.lease=2s..3s"}),
        testing::AllOf(HasSubstr("@Value(\"${cachestorm.lock.lease-ms}\") long lockLeaseMs;"),
                       HasSubstr("setLockWatchdogTimeout(lockLeaseMs)"),
                       HasSubstr("tryLock(3000, TimeUnit")));
    EXPECT_THAT(springFileFor("lock = { kind = 'redisson', lease = '2s', watchdog = false }",
                              {"lock.wait=1s..2s"}),
                HasSubstr("tryLock(lockWaitMs, lockLeaseMs, TimeUnit"));
    EXPECT_THAT(springFileFor("lock.kind = 'string'", {"lock.lease=2s..3s"}),
                testing::AllOf(HasSubstr("Duration.ofMillis(lockLeaseMs)"),
                               testing::Not(HasSubstr("tryLock"))));
}

TEST(Search, MinimizeTakesTheSafePointWithTheLeastOfTheMetric) {
    const Study study = conducted({.kind = StudyPlan::Kind::Tune,
                                   .scenario = leaseScenario(2000),
                                   .axes = {parseRangeAxis("lock.lease=100ms..3s")},
                                   .minimize = Metric::MaxMs,
                                   .jobs = 2});
    ASSERT_TRUE(study.recommended);
    EXPECT_EQ(study.plan.settingsAt(*study.recommended), "lock.lease = 400ms");
}

TEST(Search, AChoiceVariesBesideARange) {
    const auto model = [](const Scenario& scenario, const std::stop_token& stop) {
        std::optional<TrialResult> result = modelStorm(scenario, stop);
        result->metrics[0][Metric::LockOverlapMs] +=
            scenario.settingsOf({}).lock.kind == LockKind::Local ? 1 : 0;
        return result;
    };
    const Study study = conducted({.kind = StudyPlan::Kind::Tune,
                                   .scenario = leaseScenario(2000),
                                   .axes = {parseRangeAxis("lock.kind=string, local,Redisson"),
                                            parseRangeAxis("lock.lease=3s,100ms,1s,500ms")},
                                   .jobs = 2},
                                  model);
    ASSERT_TRUE(study.recommended);
    const nlohmann::json safe = nlohmann::json::parse(toJson(study))["safe"];
    EXPECT_EQ(safe["lock.kind"]["values"], nlohmann::json({"string", "Redisson"}));
    EXPECT_EQ(safe["lock.lease"]["low"], "500ms");
    EXPECT_EQ(safe["lock.lease"]["high"], "1s");
}

} // namespace
} // namespace cachestorm
