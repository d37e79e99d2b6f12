#include "core/servers/own/footprint.h"
#include "core/servers/own/memory_reading.h"
#include "core/servers/private/redis_server.h"
#include "tests/integration/servers/server_helpers.h"
#include "tests/support/refusal.h"
#include "tests/support/storms.h"

#include <random>

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::int64_t oneMegabyte = 1 << 20;

std::int64_t infoNumber(RedisSession& session, std::string_view name) {
    return std::stoll(infoField(session.require(Command::of("INFO")), name));
}

void addTheirKeys(RedisSession& session, const std::string& name, int count, int bytesEach) {
    session.require(Command::of(
        "EVAL",
        "for n = 1, ARGV[1] do redis.call('SET', KEYS[1] .. n, string.rep('x', ARGV[2])) end", "1",
        name, std::to_string(count), std::to_string(bytesEach)));
}

/// Sets maxmemory so that this much is free.
void leaveFree(RedisSession& session, std::int64_t bytes) {
    session.require(Command::of("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "maxmemory",
                                std::to_string(infoNumber(session, "used_memory") + bytes)));
}

/// Short scenarios, some of which would add far more than a nearly full server has room for.
std::string randomScenario(unsigned seed) {
    std::mt19937 engine(seed);
    const auto oneOf = [&engine](const std::vector<const char*>& choices) {
        return choices[engine() % choices.size()];
    };
    std::string toml = "duration = '250ms'\n";
    for (unsigned left = 1 + (engine() % 3); left > 0; --left) {
        toml += fmt::format("[[variant]]\nname = 'v{}'\n", left);
        toml += oneOf({"strategy = 'none'\n", "strategy = 'logical'\ncache.guard = 'version'\n",
                       "strategy = 'refresh'\n", "cache.guard = 'token'\n",
                       "lock.kind = 'redisson'\ncache.guard = 'token'\n",
                       "lock.wait = 0\ntraffic.timeout = '100ms'\n"});
        for (const auto& [setting, choices] : std::map<std::string, std::vector<const char*>>{
                 {"traffic.rate", {"200", "8000"}},
                 {"traffic.keys", {"1", "1", "2000", "2000", "60000"}},
                 {"traffic.absent", {"0", "0.9"}},
                 {"traffic.absent_ids", {"10", "1000000000"}},
                 {"traffic.writes", {"0", "200"}},
                 {"app.nodes", {"1", "4", "4", "24", "256"}},
                 {"app.queue", {"0"}},
                 {"database.query_time", {"0", "'2ms'"}},
                 {"cache.start", {"'warm'", "'cold'"}},
                 {"cache.null_ttl", {"0", "'5m'"}},
                 {"cache.error_ttl", {"0", "'5m'"}}}) {
            toml += fmt::format("{} = {}\n", setting, oneOf(choices));
        }
        toml += oneOf({"", "event = [{ at = '100ms', do = 'fail_db' }]\n",
                       "event = [{ at = '50ms', do = 'burst', count = 2000 }]\n"});
    }
    return toml;
}

/// The user's server, with about 30 MB of their keys and 10 MB free.
class NearlyFullRedis : public testing::Test {
protected:
    NearlyFullRedis() {
        server.start();
        server.awaitReady({});
        addTheirKeys(admin, "theirs", theirKeys, 800);
        leaveFree(admin, 10 * oneMegabyte);
    }
    void TearDown() override { EXPECT_EQ(infoNumber(admin, "evicted_keys"), 0); }

    std::string outcomeOf(const std::string& toml) {
        return refusalOf([&] {
            cachestorm::Run run(parseScenario(toml, "test"));
            Storm(run, provider).wait();
        });
    }

    /// Just below a power of two, so that a run makes the hash table grow.
    static constexpr int theirKeys = 32'000;
    RedisSite site{""};
    RedisServer server{site, RedisServer::Kind::Data};
    RedisSession admin = server.session();
    ServerProvider provider{
        {.redisUrl = fmt::format("redis://:{}@{}", site.password, server.endpoint().text()),
         .maxCommands = 0}};
};

TEST_F(NearlyFullRedis, RandomScenariosEvictNothingAndStayWithinTheirFootprint) {
    int accepted = 0;
    int refused = 0;
    for (unsigned seed = 1; seed <= 24; ++seed) {
        const std::string toml = randomScenario(seed);
        SCOPED_TRACE(toml);
        const MemoryReading before(server.endpoint(), admin.require(MemoryReading::request()), 0);
        const Footprint footprint(parseScenario(toml, "test").resolve(), 1, 0);
        std::int64_t peak = 0;
        const std::string outcome = refusalOf([&] {
            cachestorm::Run run(parseScenario(toml, "test"));
            Storm(run, provider).wait([&](Storm::Phase) {
                peak = std::max(peak, infoNumber(admin, "used_memory"));
            });
        });
        if (outcome == "(accepted)") {
            ++accepted;
            EXPECT_LE(peak - before.used,
                      footprint.bytes() + before.tableGrowthFor(footprint.keys()));
        } else {
            ++refused;
            EXPECT_THAT(outcome, HasSubstr("to spare"));
        }
        ASSERT_EQ(infoNumber(admin, "evicted_keys"), 0);
        ASSERT_EQ(admin.require(Command::of("DBSIZE")).integer, theirKeys);
    }
    EXPECT_GE(accepted, 5);
    EXPECT_GE(refused, 5);
}

TEST_F(NearlyFullRedis, ARefusalNamesWhatTakesTheRoomAndComesBeforeTheNodesConnect) {
    EXPECT_THAT(outcomeOf(R"(
        duration = "12s"
        strategy = "none"
        traffic = { rate = 15000, absent = 1, absent_ids = 1000000000 }
        cache.null_ttl = "5m"
        database.query_time = 0
    )"),
                AllOf(HasSubstr("Lower traffic.absent_ids"), Not(HasSubstr("traffic.keys"))));
    EXPECT_THAT(outcomeOf("traffic.keys = 50000"), HasSubstr("Lower traffic.keys."));

    // Each of these variants would fit alone.
    const std::int64_t connections = infoNumber(admin, "total_connections_received");
    EXPECT_THAT(outcomeOf("app.nodes = 40\napp.threads = 10\nvariant = [{ name = 'a' }, { name = "
                          "'b' }, { name = 'c' }]"),
                AllOf(HasSubstr("Connections (141)"), HasSubstr("Lower app.nodes"),
                      Not(HasSubstr("traffic.keys"))));
    EXPECT_LT(infoNumber(admin, "total_connections_received") - connections, 10);

    leaveFree(admin, oneMegabyte);
    EXPECT_THAT(outcomeOf(""), AllOf(HasSubstr("raise maxmemory"), Not(HasSubstr("Lower"))));
}

TEST_F(NearlyFullRedis, RunsUnderWayShareTheRoom) {
    Variant variant;
    variant.settings.traffic.keys = 4000;
    auto first = deployFor(provider, variant);
    EXPECT_THAT(refusalOf([&] { deployFor(provider, variant); }), HasSubstr("--jobs"));
    first.reset();
    EXPECT_EQ(refusalOf([&] { deployFor(provider, variant); }), "(accepted)");
}

TEST_F(NearlyFullRedis, ASettingChangedByHandStopsTheRunInTime) {
    cachestorm::Run run(parseScenario(R"(
        duration = "60s"
        strategy = "none"
        traffic = { rate = 20000, absent_ids = 1000000000 }
        cache.null_ttl = "5m"
        database.query_time = 0
    )",
                                      "test"));
    leaveFree(admin, 7 * oneMegabyte);
    Storm storm(run, provider);
    storm.inject({.kind = EventKind::Set, .key = "traffic.absent", .to = 1.0}, {});
    EXPECT_THAT(refusalOf([&] { storm.wait(); }), HasSubstr("close to evicting"));
    EXPECT_GT(run.variants()[0].metrics()[Metric::Requests], 0);
}

TEST(NearlyFullCluster, AnyOnePrimaryCanRefuseOrStopARun) {
    ServerProvider host;
    const auto theirs = deployFor(host, variantOn(Topology::Cluster));
    const RedisAddress address = theirs->cache().address;
    ServerProvider provider({.redisUrl = fmt::format("redis://:{}@{}", address.password,
                                                     address.endpoints.front().text())});
    RedisSession last = sessionTo(*theirs, 2);
    leaveFree(last, 8 * oneMegabyte);
    Variant acknowledged = variantOn(Topology::Cluster);
    acknowledged.settings.lock.replicaAck = true;
    EXPECT_THAT(refusalOf([&] { deployFor(provider, acknowledged); }),
                AllOf(HasSubstr(last.server().text()), HasSubstr("lock.replica_ack")));
    const auto deployment = deployFor(provider);
    EXPECT_FALSE(deployment->trouble());

    // The tag "a" belongs to the last primary.
    for (int batch = 0;
         infoNumber(last, "maxmemory") - infoNumber(last, "used_memory") > oneMegabyte * 3 / 4;
         ++batch) {
        addTheirKeys(last, fmt::format("{{a}}{}:", batch), 100, 800);
    }
    ASSERT_TRUE(eventually([&] { return deployment->trouble().has_value(); }));
    EXPECT_THAT(deployment->trouble()->what(), HasSubstr(last.server().text()));
    EXPECT_EQ(infoNumber(last, "evicted_keys"), 0);
}

} // namespace
} // namespace cachestorm
