#include "core/servers/system.h"
#include "core/storm/simulator.h"
#include "tests/support/storms.h"
#include "tests/support/temporary_folder.h"

#include <fstream>
#include <thread>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* troubledService = R"(
    duration = "1s"
    traffic = { rate = 500, keys = 3, writes = 5 }
    app.redis_latency = "0ms..2ms"
    database.query_time = "20ms..200ms"
    cache = { ttl = "100ms", jitter = "50ms" }
    lock = { lease = "90ms", retry = "5ms..30ms" }
    event = [
      { at = "100ms", step = "locked", do = "pause", for = "200ms" },
      { at = "400ms", step = "loaded", do = "crash", for = "100ms" },
      { at = "600ms", do = "partition", node = 2, for = "50ms" },
      { at = "800ms", do = "kill_redis", for = "50ms" },
    ]
    variant = [{ lock.kind = "redisson" }, { lock.kind = "redlock" }, { strategy = "xfetch" }])";

TEST(VirtualClock, OneSeedGivesOneResultOnUsedAndOnNewServers) {
    const Scenario scenario = parseScenario(troubledService, "test");
    const std::string first = toJson(*runStorm(troubledService));
    EXPECT_THAT(first, HasSubstr(R"("clock": "virtual")"));
    ServerProvider servers;
    const auto repeat = [&] {
        for (int round = 0; round < 2; ++round) {
            EXPECT_EQ(toJson(*Simulator(servers).run(scenario)), first);
        }
    };
    const std::jthread other(repeat);
    repeat();
}

TEST(VirtualClock, ARoundTripTakes100MicrosecondsPlusTheAddedLatency) {
    expectPasses(R"(
        duration = "100ms"
        traffic.users = 1
        variant = [
          { name = "near", expect = { requests = 1000, max_ms = 0.1, lag_p99_ms = 0 } },
          { name = "far", app.redis_latency = "0.9ms", expect = { requests = 100, max_ms = 1 } },
        ])");
}

TEST(VirtualClock, RedisEndsALeaseOfAMinuteToTheMillisecond) {
    expectPasses(R"(
        duration = "61s"
        traffic.rate = 0
        cache.start = "cold"
        lock = { lease = "60s", wait = 0 }
        event = [{ do = "burst" }, { step = "locked", do = "crash" }]
        variant = [
          { name = "held", event = [{ at = "60000ms", do = "burst" }], expect.lock_acquired = 1 },
          { name = "free", event = [{ at = "60001ms", do = "burst" }], expect.lock_acquired = 2 },
        ])");
}

TEST(VirtualClock, UsersWhoseRequestsTakeNoTimeDoNotStopIt) {
    expectPasses(R"(
        duration = "10ms"
        traffic = { users = 1, absent = 1.0 }
        cache.bloom = 0.0001
        expect = { requests = 100, bloom_refused = 100 })");
}

TEST(VirtualClock, AStopEndsEveryVariantAtTheSameTime) {
    cachestorm::Run run(parseScenario(R"(
        duration = "1h"
        clock = "virtual"
        cache.ttl = "2h"
        traffic.arrivals = "even"
        variant = [{ traffic.rate = 20 }, { traffic.rate = 2000 }])",
                                      "test"));
    ServerProvider servers;
    Storm storm(run, servers);
    storm.wait([&](Storm::Phase) {
        if (run.end() > 1s) {
            storm.stop();
        }
    });
    EXPECT_TRUE(run.recording().info.interrupted);
    EXPECT_LT(run.end(), 1min);
    EXPECT_LE(abs(run.variants()[0].history().end() - run.variants()[1].history().end()), 1ms);
}

TEST(VirtualClock, AStoppedSimulationIsInterrupted) {
    ServerProvider servers;
    std::stop_source stop;
    stop.request_stop();
    const Scenario scenario = parseScenario("duration = '1h'", "test");
    EXPECT_TRUE(Simulator(servers).run(scenario, stop.get_token())->recording().info.interrupted);
}

TEST(VirtualClock, ARecordingKeepsItsClock) {
    const TemporaryFolder folder;
    saveRecording(runStorm("duration = '10ms'")->recording(), folder.path() / "run.storm");
    EXPECT_EQ(openRecording(folder.path() / "run.storm").info.clock, ClockKind::Virtual);
}

/// The clock for a scenario where the default is virtual, or why it is refused.
std::string clockFor(const std::string& toml, const ServerOptions& options = {}) {
    try {
        const ChosenClock clock = ServerProvider(options).chooseClock(
            parseScenario(toml, "test").resolve(), ClockKind::Virtual);
        return nameOf(clock.kind) + ": " + clock.fallback.value_or(Message()).english();
    } catch (const Error& error) {
        return (error.kind() == Error::Kind::BadInput ? "bad input: " : "server: ") +
               error.message().english();
    }
}

TEST(VirtualClock, WhereItIsImpossibleItIsRefusedOrFallenBackFrom) {
    using testing::StartsWith;
    EXPECT_EQ(clockFor(""), "virtual: ");
    EXPECT_EQ(clockFor("clock = 'real'"), "real: ");
    const ServerOptions own{.redisUrl = "redis://127.0.0.1:1"};
    for (const auto& [toml, options] : std::vector<std::pair<std::string, ServerOptions>>{
             {"redis.topology = 'cluster'", {}},
             {"variant = [{}, { database.engine = 'mysql' }]", {}},
             {"", own}}) {
        EXPECT_THAT(clockFor(toml, options), StartsWith("real: The virtual clock"));
        EXPECT_THAT(clockFor("clock = 'virtual'\n" + toml, options), StartsWith("bad input: "));
    }
}

TEST(VirtualClock, AServerThatDoesNotFollowItIsNeverUsedSo) {
    const TemporaryFolder folder;
    const auto program = folder.path() / "redis-in-real-time";
    std::ofstream(program) << "#!/bin/bash\nunset LD_PRELOAD\nexec -a redis-server "
                           << *findProgram({"redis-server", "redis-check-rdb"}) << " \"$@\"\n";
    permissions(program, std::filesystem::perms::owner_all);
    const ServerOptions options{.redisProgram = program};
    EXPECT_THAT(clockFor("clock = 'virtual'", options),
                testing::ContainsRegex("^server: .*does not follow"));
    const auto run = runStorm("duration = '10ms'", options);
    EXPECT_EQ(run->recording().info.clock, ClockKind::Real);
    EXPECT_THAT(toJson(*run), HasSubstr("Real time is used instead"));
}

} // namespace
} // namespace cachestorm
