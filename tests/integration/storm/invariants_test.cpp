#include "tests/support/scenario_dice.h"
#include "tests/support/storms.h"

#include <thread>

namespace cachestorm {
namespace {

void expectOneOutcomeEach(const Analysis& variant) {
    const History& history = variant.history();
    const std::uint64_t outcomes = history.sum(Counter::Served) + history.sum(Counter::NotFound) +
                                   history.sum(Counter::Degraded) + history.sum(Counter::Failed);
    EXPECT_EQ(history.sum(Counter::Requests), outcomes);
    EXPECT_EQ(variant.latency({}).count(), outcomes);
    const Settings& settings = variant.variant().settings;
    EXPECT_LE(history.peak(Gauge::Threads), settings.app.nodes * settings.app.threads);
    EXPECT_LE(history.peak(Gauge::Queued), settings.app.nodes * settings.app.queue);
}

class RandomStorms : public testing::TestWithParam<int> {
protected:
    ScenarioDice m_dice{GetParam()};
    ServerProvider m_servers;
};

TEST_P(RandomStorms, ASafeLockWithNoFaultNeverHasTwoHolders) {
    for (int round = 0; round < 3; ++round) {
        const std::string toml = m_dice.scenario(false);
        SCOPED_TRACE(toml);
        cachestorm::Run run(parseScenario(toml, "test"));
        Storm(run, m_servers).wait();
        for (std::size_t index = 0; index < run.variants().size(); ++index) {
            expectOneOutcomeEach(run.variants()[index]);
            EXPECT_THAT(
                findingKinds(run, index),
                testing::Each(testing::Not(testing::AnyOf(
                    FindingKind::Overlap, FindingKind::WrongDelete, FindingKind::LockLost))))
                << "variant " << index;
        }
    }
}

TEST_P(RandomStorms, EveryRequestHasOneOutcomeWhateverBreaks) {
    for (int round = 0; round < 3; ++round) {
        const std::string toml = m_dice.scenario(true);
        SCOPED_TRACE(toml);
        cachestorm::Run run(parseScenario(toml, "test"));
        Storm storm(run, m_servers);
        storm.wait([&](Storm::Phase) {
            if (round == 2 && run.end() > std::chrono::milliseconds(50)) {
                storm.stop();
            }
        });
        std::ranges::for_each(run.variants(), expectOneOutcomeEach);
    }
}

TEST_P(RandomStorms, AStormCanBeDestroyedAtAnyMoment) {
    const Scenario scenario = parseScenario(m_dice.scenario(true), "test");
    for (const Time moment : {Time::min(), Time(std::chrono::milliseconds(100))}) {
        cachestorm::Run run(scenario);
        Storm storm(run, m_servers);
        while (storm.poll() < Storm::Phase::Finished && run.end() < moment) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        EXPECT_FALSE(storm.failure());
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomStorms, testing::Range(1, 7));

} // namespace
} // namespace cachestorm
