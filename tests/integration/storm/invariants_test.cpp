#include "core/storm/simulator.h"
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

bool hasFinding(const Analysis& variant, FindingKind kind) {
    return std::ranges::count(variant.findings(), kind, &Finding::kind) > 0;
}

/// The longest time for which two requests believed in one lock in Redis, worked out apart from the
/// audits.
Duration longestDoubleBelief(const Analysis& variant) {
    struct Believers {
        std::map<HolderId, RequestId> holders;
        Time doubleSince = never;
    };
    if (!variant.variant().settings.locksInRedis()) {
        return {};
    }
    std::map<KeyId, Believers> locks;
    Duration longest{};
    for (const LockEvent& event : variant.history().locks()) {
        Believers& lock = locks[event.key];
        if (event.kind == LockEventKind::Acquired || event.kind == LockEventKind::Reentered) {
            lock.holders[event.holder] = event.request;
        } else if (event.kind == LockEventKind::Unlocking ||
                   event.kind == LockEventKind::Abandoned || event.kind == LockEventKind::Crashed) {
            lock.holders.erase(event.holder);
        }
        longest = std::max(longest, event.at - lock.doubleSince);
        const bool isDouble = std::ranges::any_of(lock.holders, [&](const auto& holder) {
            return holder.second != lock.holders.begin()->second;
        });
        lock.doubleSince = isDouble ? std::min(lock.doubleSince, event.at) : never;
    }
    for (const auto& [name, lock] : locks) {
        longest = std::max(longest, variant.history().end() - lock.doubleSince);
    }
    return longest;
}

void expectFindingsMatchTheRecords(const Analysis& variant) {
    const Metrics metrics = variant.metrics();
    for (const auto& [kind, metric] : {std::pair{FindingKind::Overlap, Metric::LockOverlapMs},
                                       {FindingKind::LockLost, Metric::LockLost},
                                       {FindingKind::WrongDelete, Metric::LockWrongDeletes},
                                       {FindingKind::StaleOverwrite, Metric::StaleOverwrites},
                                       {FindingKind::LostUpdate, Metric::LostUpdates}}) {
        EXPECT_EQ(hasFinding(variant, kind), metrics[metric] > 0) << nameOf(kind);
    }
    // An order that is in doubt by a round trip is no proof.
    const Duration doubleBelief = longestDoubleBelief(variant);
    if (doubleBelief == Duration::zero() || doubleBelief > std::chrono::milliseconds(1)) {
        EXPECT_EQ(hasFinding(variant, FindingKind::Overlap), doubleBelief > Duration::zero());
    }
    const auto& data = variant.history().data();
    EXPECT_EQ(hasFinding(variant, FindingKind::LostUpdate),
              std::ranges::any_of(data, [](const DataEvent& event) {
                  return event.kind == DataEventKind::Incremented &&
                         event.version <= event.replaced;
              }));
    if (variant.variant().settings.lock.release == LockRelease::Lua) {
        EXPECT_FALSE(hasFinding(variant, FindingKind::WrongDelete));
    }
    EXPECT_FALSE(variant.disturbed());
}

void expectNoBlameOnAFaultThatDidNotHappen(const Analysis& variant) {
    const std::map<Cause, EventKind> faults{{Cause::HolderHung, EventKind::Hang},
                                            {Cause::HolderPaused, EventKind::Pause},
                                            {Cause::HolderPartitioned, EventKind::Partition},
                                            {Cause::LockEvicted, EventKind::Evict},
                                            {Cause::RedisDied, EventKind::KillRedis}};
    for (const Finding& finding : variant.findings()) {
        EXPECT_NE(finding.cause, Cause::LockVanished) << finding.text();
        if (const auto fault = faults.find(finding.cause); fault != faults.end()) {
            const auto happened = [&](const FiredEvent& fired) {
                return fired.event.kind == fault->second && fired.at <= finding.evidence.to;
            };
            EXPECT_TRUE(std::ranges::any_of(variant.history().firedEvents(), happened))
                << finding.text();
        }
    }
}

void expectOneHolderAtATime(const Analysis& variant) {
    for (const FindingKind kind :
         {FindingKind::Overlap, FindingKind::WrongDelete, FindingKind::LockLost}) {
        EXPECT_FALSE(hasFinding(variant, kind)) << nameOf(kind);
    }
}

class RandomStorms : public testing::TestWithParam<int> {
protected:
    /// Each scenario has four variants.
    void simulate(int scenarios, bool broken, const std::function<void(const Analysis&)>& check) {
        for (int round = 0; round < scenarios && !HasFailure(); ++round) {
            const std::string toml = m_dice.scenario(broken);
            SCOPED_TRACE(toml);
            const auto run = Simulator(m_servers).run(parseScenario(toml, "test"));
            for (const Analysis& variant : run->variants()) {
                SCOPED_TRACE(variant.variant().name);
                expectOneOutcomeEach(variant);
                expectFindingsMatchTheRecords(variant);
                expectNoBlameOnAFaultThatDidNotHappen(variant);
                check(variant);
            }
        }
    }

    ScenarioDice m_dice{GetParam()};
    ServerProvider m_servers;
};

TEST_P(RandomStorms, ASafeLockWithNoFaultNeverHasTwoHolders) {
    simulate(10, false, expectOneHolderAtATime);
}

TEST_P(RandomStorms, FindingsAreTrueWhateverBreaks) {
    int withLostLocks = 0;
    simulate(25, true, [&](const Analysis& variant) {
        withLostLocks += hasFinding(variant, FindingKind::LockLost) ? 1 : 0;
    });
    EXPECT_GT(withLostLocks, 0);
}

TEST_P(RandomStorms, ASecondRunGivesTheSameResults) {
    for (int round = 0; round < 3; ++round) {
        const std::string toml = m_dice.scenario(true);
        const auto results = [&] {
            return toJson(*Simulator(m_servers).run(parseScenario(toml, "test")));
        };
        ASSERT_EQ(results(), results()) << toml;
    }
}

TEST_P(RandomStorms, BothClocksHaveTheSameArrivalsAndOneOutcomeForEach) {
    for (const bool broken : {false, true}) {
        const std::string toml = m_dice.scenario(broken);
        SCOPED_TRACE(toml);
        const Scenario scenario = parseScenario(toml, "test");
        cachestorm::Run real(scenario);
        Storm(real, m_servers).wait();
        const auto simulated = Simulator(m_servers).run(scenario);
        for (std::size_t index = 0; index < real.variants().size(); ++index) {
            const Analysis& variant = real.variants()[index];
            expectOneOutcomeEach(variant);
            if (!broken) {
                expectOneHolderAtATime(variant);
            }
            if (variant.variant().settings.traffic.users == 0 && !variant.disturbed()) {
                EXPECT_EQ(variant.metrics()[Metric::Requests],
                          simulated->variants()[index].metrics()[Metric::Requests]);
            }
        }
    }
}

TEST_P(RandomStorms, AStormCanBeStoppedOrDestroyedAtAnyMoment) {
    const Scenario scenario = parseScenario(m_dice.scenario(true), "test");
    const ClockKind clock = GetParam() % 2 == 0 ? ClockKind::Real : ClockKind::Virtual;
    for (const Time moment : {Time::min(), Time(std::chrono::milliseconds(100))}) {
        cachestorm::Run run(scenario);
        Storm storm(run, m_servers, clock);
        while (storm.poll() < Storm::Phase::Finished && run.end() < moment) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        EXPECT_FALSE(storm.failure());
    }
    cachestorm::Run run(scenario);
    Storm storm(run, m_servers, clock);
    storm.wait([&](Storm::Phase) {
        if (run.end() > std::chrono::milliseconds(50)) {
            storm.stop();
        }
    });
    std::ranges::for_each(run.variants(), expectOneOutcomeEach);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomStorms, testing::Range(1, 5));

} // namespace
} // namespace cachestorm
