#include "core/tuning/study_results.h"
#include "tests/support/refusal.h"
#include "tests/unit/tuning/model_storm.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <latch>
#include <thread>

namespace cachestorm {
namespace {

using testing::HasSubstr;

StudyPlan sweepOf(std::initializer_list<const char*> varied, int jobs = 4) {
    StudyPlan plan{.scenario = leaseScenario(2000), .jobs = jobs};
    for (const char* text : varied) {
        plan.axes.push_back(parseListAxis(text));
    }
    return plan;
}

TEST(Sweep, RunsEveryCellOnEachSeedAndKeepsValuesAsTyped) {
    StudyPlan plan = sweepOf({"lock.lease=200ms, 0.5 s,2s", "app.nodes=2,3"});
    plan.repeats = 3;
    const auto json = nlohmann::json::parse(toJson(conducted(plan)));
    ASSERT_EQ(json["cells"].size(), 6U);
    const auto& cell = json["cells"][3];
    EXPECT_EQ(cell["settings"], (nlohmann::json{{"lock.lease", "0.5 s"}, {"app.nodes", "3"}}));
    EXPECT_EQ(cell["loads"], 6);
    // The model reports its seed as `requests`.
    EXPECT_EQ(cell["variants"][0]["metrics"]["requests"],
              (nlohmann::json{{"median", 2}, {"min", 1}, {"max", 3}}));
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(json["cells"][i]["passed"], i == 2 || i == 3) << i;
    }
}

TEST(Sweep, ACommaInsideASpreadDoesNotSplitIt) {
    const Study study =
        conducted(sweepOf({R"(database.query_time={ p50 = "1ms", p99 = "2ms" },1ms..2ms)"}));
    EXPECT_EQ(study.cells.size(), 2U);
    EXPECT_THAT(toCsv(study),
                HasSubstr("\r\n\"{ p50 = \"\"1ms\"\", p99 = \"\"2ms\"\" }\",\"calm\","));
}

TEST(Sweep, ABillionCellsAreRefusedWithTheSizeAndTheLimit) {
    std::string thousand = "=1";
    for (int i = 2; i <= 1000; ++i) {
        thousand += "," + std::to_string(i);
    }
    const StudyPlan plan =
        sweepOf({("app.threads" + thousand).c_str(), ("app.queue" + thousand).c_str(),
                 ("database.pool" + thousand).c_str()});
    EXPECT_THAT(refusalOf([&] { plan.check(); }),
                HasSubstr("1,000,000,000 cells, and the limit is 10,000"));
}

TEST(Sweep, ACellThatCannotRunIsRefusedBeforeAnyRuns) {
    EXPECT_THAT(refusalOf([] { sweepOf({"lock.replica_ack=false,true"}).check(); }),
                HasSubstr("lock.replica_ack = true: "));
    EXPECT_THAT(refusalOf([] { sweepOf({"seed=1", "seed=2"}).check(); }), HasSubstr("twice"));
}

TEST(Sweep, ADisturbedCellIsRunAgainInLessCompany) {
    std::latch allStarted(4);
    std::atomic<int> calls = 0;
    std::atomic<int> repeating = 0;
    const Study study =
        conducted(sweepOf({"lock.lease=500ms,600ms,700ms,800ms"}),
                  [&](const Scenario& scenario, const std::stop_token& stop) {
                      auto result = modelStorm(scenario, stop);
                      if (++calls <= 4) {
                          allStarted.arrive_and_wait();
                          result->disturbed = true;
                          result->metrics[0][Metric::MaxMs] = 9999;
                      } else {
                          EXPECT_LT(++repeating, 4);
                          std::this_thread::sleep_for(std::chrono::milliseconds(10));
                          --repeating;
                      }
                      return result;
                  });
    EXPECT_EQ(study.runsRepeated, 4);
    EXPECT_EQ(std::ranges::count_if(study.cells, &StudyCell::passed), 4);
}

TEST(Sweep, ALongLineOfHoldersIsNotJudgedOnASlowedRun) {
    std::latch allStarted(2);
    std::atomic<int> calls = 0;
    const Study study = conducted(sweepOf({"lock.lease=500ms,600ms"}),
                                  [&](const Scenario& scenario, const std::stop_token& stop) {
                                      auto result = modelStorm(scenario, stop);
                                      Metrics& metrics = result->metrics[0];
                                      metrics[Metric::LockAcquired] = metrics[Metric::Waited] = 500;
                                      metrics[Metric::LagP99Ms] = 6;
                                      if (++calls <= 2) {
                                          allStarted.arrive_and_wait();
                                          metrics[Metric::MaxMs] = 3000;
                                      }
                                      return result;
                                  });
    EXPECT_EQ(study.runsRepeated, 2);
    EXPECT_EQ(std::ranges::count_if(study.cells, &StudyCell::passed), 2);
}

TEST(Sweep, ACellThatIsDisturbedEvenAloneNeverPasses) {
    const Study study = conducted(sweepOf({"lock.lease=500ms,600ms"}),
                                  [](const Scenario& scenario, const std::stop_token& stop) {
                                      auto result = modelStorm(scenario, stop);
                                      result->disturbed = scenario.settingsOf({}).lock.lease ==
                                                          std::chrono::milliseconds(600);
                                      return result;
                                  });
    const auto json = nlohmann::json::parse(toJson(study));
    EXPECT_EQ(json["cells"][0]["passed"], true);
    EXPECT_EQ(json["cells"][1]["passed"], false);
    EXPECT_EQ(json["cells"][1]["disturbed"], true);
}

TEST(Sweep, ACellWhoseEventNeverFiredInOneRepeatDoesNotPass) {
    StudyPlan plan = sweepOf({"lock.lease=500ms,600ms"});
    plan.repeats = 3;
    const Study study = conducted(plan, [](const Scenario& scenario, const std::stop_token& stop) {
        auto result = modelStorm(scenario, stop);
        const Settings settings = scenario.settingsOf({});
        result->untested =
            settings.seed == 2 && settings.lock.lease == std::chrono::milliseconds(600);
        return result;
    });
    const auto json = nlohmann::json::parse(toJson(study));
    EXPECT_EQ(json["cells"][0]["passed"], true);
    EXPECT_EQ(json["cells"][1]["passed"], false);
    EXPECT_EQ(json["cells"][1]["not_tested"], true);
    EXPECT_EQ(json["inconclusive"], true);
    EXPECT_THAT(toCsv(study), testing::EndsWith(",true\r\n"));
}

TEST(Sweep, AStopOrAFailureKeepsWhatIsDone) {
    const StudyPlan plan = sweepOf({"seed=1,2,3,4,5"}, 1);
    const Study stopped = runStudy(
        plan, modelStorm, [](const Study& study, const StudyProgress&) { return study.runs < 2; });
    EXPECT_TRUE(stopped.interrupted);
    EXPECT_EQ(stopped.cells.size(), 2U);

    const Study failed = conducted(plan, [](const Scenario& scenario, const std::stop_token& stop) {
        if (scenario.settingsOf({}).seed == 4) {
            throw serverError(Message::verbatim("gone"));
        }
        return modelStorm(scenario, stop);
    });
    EXPECT_STREQ(failed.failure.value().what(), "gone");
    EXPECT_EQ(failed.cells.size(), 3U);
}

} // namespace
} // namespace cachestorm
