#include "tests/support/storms.h"

#include "core/redis/session.h"

namespace cachestorm {
namespace {

class ByHand : public testing::Test {
protected:
    /// Calls `act` once, when `due` first holds, and stops the storm when `enough` does.
    void play(const std::function<bool()>& due, const std::function<void(Storm&)>& act,
              const std::function<bool()>& enough) {
        Storm storm(m_run, m_servers);
        bool acted = false;
        storm.wait([&](Storm::Phase phase) {
            if (phase == Storm::Phase::Running && !acted && due()) {
                acted = true;
                act(storm);
            }
            if (acted && enough()) {
                storm.stop();
            }
        });
    }

    [[nodiscard]] double measured(Metric metric) const {
        return m_run.variants()[0].metrics()[metric];
    }

    ServerProvider m_servers;
    cachestorm::Run m_run{parseScenario(R"(
        duration = "20s"
        traffic.rate = 200
        database.query_time = "600ms"
        cache.ttl = "400ms"
        lock.lease = "300ms")",
                                        "test")};
};

TEST_F(ByHand, APauseWaitsForAHolderAndCanBePlayedAgain) {
    play([] { return true; },
         [](Storm& storm) {
             storm.inject({.kind = EventKind::Pause, .length = std::chrono::milliseconds(800)});
         },
         [this] { return measured(Metric::LockAcquired) >= 2; });
    EXPECT_TRUE(m_run.recording().info.interrupted);
    EXPECT_THAT(findingKinds(m_run, 0), testing::Contains(FindingKind::Overlap));
    EXPECT_EQ(measured(Metric::Requests), measured(Metric::Served) + measured(Metric::Unfinished));

    Scenario played = m_run.scenarioAsPlayed();
    played.setEverywhere("duration", Duration(std::chrono::milliseconds(1200)));
    EXPECT_THAT(findingKinds(*runStorm(toToml(played)), 0),
                testing::Contains(FindingKind::Overlap));
}

TEST_F(ByHand, ALockDeletedFromOutsideIsSeen) {
    play([this] { return measured(Metric::LockAcquired) >= 1; },
         [this](Storm&) {
             const RedisAddress address = m_servers.consoleAddress(0);
             RedisSession(address, address.endpoints[0])
                 .require(Command::of("DEL", "lock:product:1"));
         },
         [this] { return measured(Metric::LockAcquired) >= 2; });
    EXPECT_EQ(m_run.variants()[0].lockTrack(KeyId::Hot).lanes.at(0).at(0).end, LockEnd::Removed);
}

TEST_F(ByHand, AnEventThatMakesNoSenseIsRefused) {
    Storm storm(m_run, m_servers);
    EXPECT_THROW(storm.inject({.kind = EventKind::CutReplica}), Error);
}

} // namespace
} // namespace cachestorm
