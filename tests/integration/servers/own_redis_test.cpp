#include "core/servers/private/redis_server.h"
#include "tests/integration/servers/server_helpers.h"
#include "tests/support/refusal.h"
#include "tests/support/storms.h"

#include <future>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cachestorm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<std::string> keysAt(RedisSession& session) {
    std::vector<std::string> keys;
    const Reply all = session.require(Command::of("KEYS", "*"));
    std::ranges::transform(all.elements, std::back_inserter(keys), &Reply::text);
    return keys;
}

void fillKeys(const Deployment& deployment, int count) {
    ClientRig rig(deployment.cache());
    const auto paced = rig.factory.connectPaced();
    int stored = 0;
    for (int key = 0; key < count; ++key) {
        paced->send(Command::of("SET", fmt::format("{}product:{}", deployment.prefix(), key), "v"),
                    [&](const Reply& reply) { stored += reply.failed() ? 0 : 1; });
    }
    EXPECT_TRUE(rig.waitFor([&] { return stored == count; }));
}

/// A server that stands for the user's, with a key of theirs and a user of limited rights.
class OwnRedis : public testing::Test {
protected:
    OwnRedis() {
        server.start("user guest on >p@ss/word ~*cachestorm:* &* +@all -@dangerous\n");
        server.awaitReady({});
        admin.require(Command::of("SET", "theirs", "1"));
    }

    [[nodiscard]] std::string url(const char* credentials = "guest:p%40ss%2Fword") const {
        return fmt::format("redis://{}@{}", credentials, server.endpoint().text());
    }
    void allow(const char* rule) { admin.require(Command::of("ACL", "SETUSER", "guest", rule)); }

    RedisSite site{""};
    RedisServer server{site, RedisServer::Kind::Data};
    RedisSession admin = server.session();
    ServerProvider provider{{.redisUrl = url()}};
};

TEST_F(OwnRedis, RemovesItsOwnAndCrashedRunsKeysOnly) {
    allow("+info");
    admin.require(Command::of("MSET", "cachestorm:notes", "1",
                              "cachestorm:0123456789abcdef:product:1", "of a crashed run"));
    {
        ServerProvider colleague({.redisUrl = url()});
        const auto live = deployFor(colleague);
        fillKeys(*live, 10);
        fillKeys(*deployFor(provider), 3000);
        EXPECT_EQ(keysAt(admin).size(), 2U + 10U + 1U);
        EXPECT_FALSE(live->serverInfo().privateRedis);
    }
    EXPECT_THAT(keysAt(admin), UnorderedElementsAre("theirs", "cachestorm:notes"));
    EXPECT_TRUE(admin.require(Command::of("ACL", "LOG")).elements.empty());
}

TEST_F(OwnRedis, TwoStormsAtOnceLeaveItAsTheyFoundIt) {
    allow("resetchannels");
    allow("&*cachestorm:*");
    const auto storm = [this] {
        return runStorm(R"(
            duration = "600ms"
            traffic = { rate = 500, keys = 20, writes = 20 }
            database.query_time = "20ms"
            cache = { ttl = "200ms", guard = "token" }
            limiter.rate = 1000
            variant = [{ name = "string" }, { name = "redisson", lock.kind = "redisson" },
                       { name = "logical", strategy = "logical" }]
        )",
                        {.redisUrl = url()});
    };
    auto colleague = std::async(std::launch::async, storm);
    for (const auto& run : {storm(), colleague.get()}) {
        for (const Analysis& variant : run->variants()) {
            EXPECT_GT(variant.metrics()[Metric::LockAcquired], 0);
            EXPECT_EQ(variant.metrics()[Metric::Served], variant.metrics()[Metric::Requests]);
        }
    }
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
    const Reply denials = admin.require(Command::of("ACL", "LOG"));
    for (const Reply& denial : denials.elements) {
        EXPECT_EQ(denial.field("object"), "info");
    }
}

TEST_F(OwnRedis, SpinningWaitersCannotPassTheCap) {
    const auto spin = [this] {
        runStorm(R"(
            duration = "5s"
            traffic.rate = 200
            database.query_time = "5s"
            cache.start = "cold"
            lock.retry = "1ms"
        )",
                 {.redisUrl = url(), .maxCommands = 2000});
    };
    EXPECT_THAT(refusalOf(spin), HasSubstr("--max-commands"));
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
}

TEST_F(OwnRedis, KeepsItsHeartbeatAliveInTheChosenDatabase) {
    const ScopedVariable password("CACHESTORM_REDIS_PASSWORD", "p@ss/word");
    ServerProvider third({.redisUrl = url("guest") + "/3"});
    const auto deployment = deployFor(third);
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
    admin.require(Command::of("SELECT", "3"));
    EXPECT_EQ(admin.require(Command::of("DEL", deployment->prefix() + "heartbeat")).integer, 1);
    EXPECT_TRUE(eventually([&] { return !keysAt(admin).empty(); }));
}

TEST_F(OwnRedis, StopsAtTheCapAndStartsAfreshAfterwards) {
    ServerProvider capped({.redisUrl = url(), .maxCommands = 500});
    for (const int commands : {2000, 400}) {
        const auto deployment = deployFor(capped);
        ClientRig rig(deployment->cache());
        int answered = 0;
        for (int sent = 0; sent < commands; ++sent) {
            rig.client->send(Command::of("INCR", deployment->prefix() + "n"),
                             [&](const Reply&) { ++answered; });
        }
        ASSERT_TRUE(rig.waitFor([&] { return answered == commands; }));
        const Reply arrived = admin.require(Command::of("GET", deployment->prefix() + "n"));
        EXPECT_THAT(std::stoi(arrived.text), testing::AllOf(testing::Ge(400), testing::Le(500)));
        EXPECT_EQ(deployment->trouble().has_value(), commands > 500);
    }
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
}

TEST_F(OwnRedis, AWarmUpLargerThanTheCapIsPaced) {
    ServerProvider capped({.redisUrl = url(), .maxCommands = 1000});
    const auto deployment = deployFor(capped);
    fillKeys(*deployment, 1100);
    EXPECT_FALSE(deployment->trouble());
}

TEST_F(OwnRedis, OnlyASmallRunIsAllowedWithoutInfo) {
    const auto errorFor = [&](std::int64_t keys, std::int64_t nodes) {
        Variant variant;
        variant.settings.traffic.keys = keys;
        variant.settings.app.nodes = nodes;
        return refusalOf([&] { deployFor(provider, variant); });
    };
    EXPECT_EQ(errorFor(2500, 4), "(accepted)");
    EXPECT_THAT(errorFor(100'000, 4),
                AllOf(HasSubstr("Allow the user INFO"), HasSubstr("Lower traffic.keys.")));
    EXPECT_THAT(errorFor(1, 256),
                AllOf(HasSubstr("Allow the user INFO"), HasSubstr("Lower app.nodes")));
    allow("+info");
    EXPECT_EQ(errorFor(100'000, 256), "(accepted)");

    const auto watched = deployFor(provider);
    allow("-info");
    ASSERT_TRUE(eventually([&] { return watched->trouble().has_value(); }));
    EXPECT_THAT(watched->trouble()->what(), HasSubstr("Allow the user INFO"));
}

TEST_F(OwnRedis, WritesNothingIfItLacksARightThatItNeeds) {
    allow("-scan");
    EXPECT_THAT(refusalOf([&] { deployFor(provider); }), HasSubstr("SCAN"));
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
}

TEST_F(OwnRedis, ARefusedCommandIsNamedBeforeTheStormStarts) {
    struct Case {
        std::vector<const char*> rules;
        const char* settings;
        const char* named;
    };
    for (const auto& [rules, settings, named] :
         {Case{{"-evalsha"}, "", "EVALSHA"},
          Case{{"-hincrby"}, "lock.kind = 'redisson'", "HINCRBY"},
          Case{{"-subscribe"}, "lock.kind = 'redisson'", "SUBSCRIBE"},
          Case{{"-publish"}, "lock.kind = 'redisson'", "redis.call(ARGV[3], KEYS[2], 0)"},
          Case{{"resetchannels"}, "lock.kind = 'redisson'", "SUBSCRIBE"},
          Case{{"-incr"}, "limiter.rate = 5", "INCR"},
          Case{{"-exists"}, "cache.error_ttl = '1s'", "EXISTS"},
          Case{{"-set", "(%W~* +set)"}, "", " GET\""}}) {
        allow("+@all");
        allow("allchannels");
        std::ranges::for_each(rules, [this](const char* rule) { allow(rule); });
        // No request of this scenario would ever miss.
        const std::string toml = fmt::format("duration = '20ms'\n{}", settings);
        EXPECT_THAT(refusalOf([&] { runStorm(toml, {.redisUrl = url()}); }),
                    testing::AllOf(HasSubstr("refused"), HasSubstr(named)));
    }
    EXPECT_THAT(keysAt(admin), ElementsAre("theirs"));
}

TEST_F(OwnRedis, ItsDeathIsTrouble) {
    const auto deployment = deployFor(provider);
    EXPECT_FALSE(deployment->trouble());
    server.process().kill();
    EXPECT_TRUE(eventually([&] { return deployment->trouble().has_value(); }));
}

TEST_F(OwnRedis, EachFailureToConnectHasItsOwnMessage) {
    const auto errorAt = [](const std::string& address) {
        return refusalOf([&] { (void)ServerProvider({.redisUrl = address}).testConnection(); });
    };
    EXPECT_THAT(provider.testConnection().english(), testing::ContainsRegex("[0-9]\\.[0-9]"));
    EXPECT_THAT(errorAt(url("guest:not-this-one")),
                AllOf(HasSubstr("user name or password"), Not(HasSubstr("not-this-one"))));
    EXPECT_THAT(errorAt(url() + "/99"), HasSubstr("database number 99"));
    EXPECT_THAT(errorAt("redis+sentinel" + url().substr(5) + "/name"), HasSubstr("as a sentinel"));
    EXPECT_THAT(refusalOf([&] { deployFor(provider, variantOn(Topology::Cluster)); }),
                HasSubstr("redis.topology"));

    const ReservedPort port;
    const std::string unused = fmt::format("redis://127.0.0.1:{}", port.number());
    EXPECT_THAT(errorAt(unused), HasSubstr("Could not connect"));

    const int silent = socket(AF_INET, SOCK_STREAM, 0);
    const int shared = 1;
    const sockaddr_in address{AF_INET, htons(port.number()), {htonl(INADDR_LOOPBACK)}};
    setsockopt(silent, SOL_SOCKET, SO_REUSEADDR, &shared, sizeof shared);
    ASSERT_EQ(bind(silent, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    listen(silent, 8);
    const auto start = std::chrono::steady_clock::now();
    EXPECT_THAT(errorAt(unused), HasSubstr("did not answer"));
    EXPECT_LT(std::chrono::steady_clock::now() - start, 5s);
    close(silent);
}

TEST(OwnReplicatedRedis, IsFoundFromOneAddressAndCleanedOnEveryPrimary) {
    ServerProvider host;
    for (const Topology topology : {Topology::Sentinel, Topology::Cluster}) {
        const auto theirs = deployFor(host, variantOn(topology));
        const RedisAddress address = theirs->cache().address;
        const bool cluster = topology == Topology::Cluster;
        const std::string url = fmt::format("redis{}://:{}@{}/", cluster ? "" : "+sentinel",
                                            address.password, address.endpoints.back().text());
        ServerProvider provider({.redisUrl = url + address.primaryName});
        {
            const auto deployment = deployFor(provider);
            EXPECT_EQ(deployment->cache().address.mode, address.mode);
            EXPECT_EQ(deployment->serverInfo().servers.size(), theirs->serverInfo().servers.size());
            fillKeys(*deployment, 500);
        }
        for (int primary = 0; primary < (cluster ? 3 : 1); ++primary) {
            EXPECT_EQ(sessionTo(*theirs, primary).require(Command::of("DBSIZE")).integer, 0);
        }
        if (!cluster) {
            ServerProvider mistaken({.redisUrl = url + "other"});
            EXPECT_THAT(refusalOf([&] { deployFor(mistaken); }), HasSubstr("no primary named"));
        }
    }
}

} // namespace
} // namespace cachestorm
