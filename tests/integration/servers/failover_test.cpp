#include "tests/integration/servers/server_helpers.h"
#include "tests/support/storms.h"

#include <set>

namespace cachestorm {
namespace {

using testing::ElementsAre;

TEST(Sentinel, PromotesAReplicaThatMissedTheCutWrites) {
    ServerProvider provider;
    const auto deployment = deployFor(provider, variantOn(Topology::Sentinel));
    ClientRig rig(deployment->cache());
    const Listener listener(rig, "news");
    EXPECT_THAT(rig.roles[1], ElementsAre(ServerRole::Replica));
    EXPECT_GE(rig.confirmations(Command::of("SET", "kept", "1"), 5s), 1);

    deployment->cutReplicas();
    EXPECT_EQ(rig.confirmations(Command::of("SET", "late", "1"), 50ms), 0);
    deployment->healReplicas();
    EXPECT_GE(rig.confirmations(Command::of("SET", "healed", "1"), 5s), 1);
    ASSERT_EQ(sessionTo(*deployment).require(Command::of("WAIT", "2", "5000")).integer, 2);

    deployment->cutReplicas();
    rig.call(Command::of("SET", "lost", "1"));
    deployment->kill(ServerId{0});
    deployment->restart(ServerId{0});
    ASSERT_TRUE(rig.waitFor([&] { return rig.factory.primaryOf("kept") != ServerId{0}; }));
    EXPECT_EQ(rig.insist(Command::of("MGET", "kept", "late", "lost")).describe(), "[1, 1, nil]");
    EXPECT_TRUE(eventually([&] { return rig.confirmations(Command::of("INCR", "n"), 1s) > 0; }));

    ASSERT_TRUE(
        rig.waitFor([&] { return rig.roles[0].size() == 3 && listener.confirmations > 1; }));
    EXPECT_THAT(rig.roles[0],
                ElementsAre(ServerRole::Primary, ServerRole::Down, ServerRole::Replica));
    EXPECT_THAT(rig.roles[raw(rig.factory.primaryOf("kept"))],
                ElementsAre(ServerRole::Replica, ServerRole::Primary));
    EXPECT_TRUE(eventually(
        [&] { return sessionTo(*deployment).call(Command::of("GET", "kept")).text == "1"; }));
    const auto promotedAgain = [&] { return rig.roles[1].size() + rig.roles[2].size() > 3; };
    EXPECT_FALSE(rig.loop.runUntil(promotedAgain, 2s));
    EXPECT_FALSE(deployment->trouble());
}

TEST(Sentinel, FailsOverEvenAfterALongCut) {
    ServerProvider provider;
    const auto deployment = deployFor(provider, variantOn(Topology::Sentinel));
    ClientRig rig(deployment->cache());
    deployment->cutReplicas();
    rig.loop.runUntil([] { return false; }, 8500ms);
    deployment->kill(ServerId{0});
    EXPECT_TRUE(rig.waitFor([&] { return rig.factory.primaryOf("k") != ServerId{0}; }));
}

class Cluster : public testing::Test {
protected:
    std::string nodeId(int server) {
        return sessionTo(*deployment, server).require(Command::of("CLUSTER", "MYID")).text;
    }
    // These move keys and slots from the first primary to the second.
    void setSlot(std::string_view key, int server, const char* state, int other) {
        sessionTo(*deployment, server)
            .require(Command::of("CLUSTER", "SETSLOT", std::to_string(slotOf(key)), state,
                                 nodeId(other)));
    }
    void beginMoving(std::string_view key) {
        setSlot(key, 1, "IMPORTING", 0);
        setSlot(key, 0, "MIGRATING", 1);
    }
    void migrate(std::string_view key) {
        const ClientFactory::Options options = deployment->cache();
        sessionTo(*deployment)
            .require(Command::of("MIGRATE", options.servers[1].host,
                                 std::to_string(options.servers[1].port), key, "0", "5000", "AUTH",
                                 options.address.password));
    }
    void finishMoving(std::string_view key) {
        const Reply left = sessionTo(*deployment)
                               .require(Command::of("CLUSTER", "GETKEYSINSLOT",
                                                    std::to_string(slotOf(key)), "100"));
        for (const Reply& name : left.elements) {
            migrate(name.text);
        }
        setSlot(key, 1, "NODE", 1);
        setSlot(key, 0, "NODE", 1);
    }

    ServerProvider provider;
    std::unique_ptr<Deployment> deployment = deployFor(provider, variantOn(Topology::Cluster));
    ClientRig rig{deployment->cache()};
};

TEST_F(Cluster, FollowsASlotThroughItsMigration) {
    ASSERT_EQ(rig.factory.primaryOf("b"), ServerId{0});
    const Listener listener(rig, "news:{b}");
    rig.call(Command::of("MSET", "{b}1", "first", "{b}2", "second"));
    beginMoving("b");
    migrate("{b}1");

    // ASK, and then NOSCRIPT at the server that was asked.
    const Script read("read", "return redis.call('GET', KEYS[1])");
    EXPECT_EQ(rig.call(Command::of("GET", "{b}1")).text, "first");
    EXPECT_EQ(rig.call(Command::script(read, 1, "{b}1")).text, "first");
    EXPECT_EQ(rig.confirmations(Command::of("SET", "{b}3", "third"), 5s), 1);
    EXPECT_EQ(rig.factory.primaryOf("b"), ServerId{0});

    // TRYAGAIN while its keys are apart.
    rig.loop.after(30ms, [&] { migrate("{b}2"); });
    EXPECT_EQ(rig.call(Command::of("MGET", "{b}1", "{b}2")).describe(), "[first, second]");

    finishMoving("b");
    EXPECT_EQ(rig.call(Command::of("GET", "{b}3")).text, "third");
    EXPECT_EQ(rig.factory.primaryOf("b"), ServerId{1});
    ASSERT_TRUE(rig.waitFor([&] { return listener.confirmations > 1; }));
    rig.call(Command::of("SPUBLISH", "news:{b}", "moved"));
    ASSERT_TRUE(rig.waitFor([&] { return !listener.messages.empty(); }));
    EXPECT_THAT(listener.messages, ElementsAre("moved"));
}

TEST_F(Cluster, SurvivesAPrimarysDeath) {
    const Listener listener(rig, "news:{b}");
    EXPECT_EQ(rig.confirmations(Command::of("SET", "b", "kept"), 5s), 1);
    deployment->cutReplicas();
    deployment->kill(ServerId{0});
    deployment->restart(ServerId{0});
    EXPECT_EQ(rig.insist(Command::of("GET", "b")).text, "kept");
    ASSERT_TRUE(
        rig.waitFor([&] { return rig.roles[0].size() == 3 && listener.confirmations > 1; }));
    EXPECT_THAT(rig.roles[0],
                ElementsAre(ServerRole::Primary, ServerRole::Down, ServerRole::Replica));
    EXPECT_THAT(rig.roles[3], ElementsAre(ServerRole::Replica, ServerRole::Primary));
    // The promotion ends the cut in the other shards too.
    for (const char* key : {"a", "b", "c"}) {
        EXPECT_TRUE(
            eventually([&] { return rig.confirmations(Command::of("SET", key, "1"), 1s) > 0; }));
    }
    EXPECT_FALSE(deployment->trouble());
}

TEST_F(Cluster, AStormSurvivesAMigrationAndAPrimarysDeath) {
    const RedisAddress address = deployment->cache().address;
    ServerProvider guest(
        {.redisUrl = fmt::format("redis://:{}@{}", address.password, address.endpoints[0].text())});
    cachestorm::Run run(parseScenario(R"(
        duration = "60s"
        traffic = { rate = 1000, keys = 50 }
        app.on_redis_error = "fail"
        database.query_time = "10ms"
        cache.ttl = "300ms"
        lock = { kind = "redisson", lease = "500ms" }
    )",
                                      "test"));
    Storm storm(run, guest);
    const auto servesForAWhile = [&] {
        const Time from = run.end();
        return eventually([&] {
            storm.poll();
            const Metrics last = run.variants()[0].metrics({run.end() - 500ms, run.end()});
            return run.end() > from + 700ms && last[Metric::Served] > 0 &&
                   last[Metric::Failed] == 0;
        });
    };
    ASSERT_TRUE(servesForAWhile());

    const Reply keys = sessionTo(*deployment).require(Command::of("KEYS", "*product*"));
    std::set<std::uint16_t> moved;
    for (const Reply& key : keys.elements) {
        if (moved.insert(slotOf(key.text)).second) {
            beginMoving(key.text);
            finishMoving(key.text);
        }
    }
    EXPECT_FALSE(moved.empty());
    ASSERT_TRUE(servesForAWhile());
    EXPECT_EQ(run.variants()[0].metrics()[Metric::Failed], 0);

    deployment->kill(ServerId{1});
    EXPECT_TRUE(servesForAWhile());
    EXPECT_GT(run.variants()[0].metrics()[Metric::Failed], 0);
    EXPECT_FALSE(storm.failure());
}

} // namespace
} // namespace cachestorm
