#include "core/servers/own/urls.h"
#include "core/servers/provider.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(RedisUrl, NeedsOnlyAHost) {
    const RedisAddress address = parseRedisUrl(" REDIS://cache.test/\r\n");
    EXPECT_THAT(address.endpoints, ElementsAre(Endpoint{"cache.test", 6379}));
    EXPECT_FALSE(address.tls);
    EXPECT_EQ(address.database, 0);
}

TEST(RedisUrl, TakesAPasswordEncodedOrAsTyped) {
    for (const char* url : {"rediss://me:a%40b%2F%23:c@[::1]:7000/3", //
                            "rediss://me:a@b/#:c@[::1]:7000/3"}) {
        const RedisAddress address = parseRedisUrl(url);
        EXPECT_EQ(address.user, "me");
        EXPECT_EQ(address.password, "a@b/#:c");
        EXPECT_EQ(address.endpoints.at(0).text(), "[::1]:7000");
        EXPECT_EQ(address.database, 3);
        EXPECT_TRUE(address.tls);
    }
}

TEST(RedisUrl, NamesSentinelsAndTheirPrimary) {
    const RedisAddress address = parseRedisUrl("redis+sentinel://:pw@a.test:1,b.test/main/2");
    EXPECT_EQ(address.mode, RedisAddress::Mode::Sentinel);
    EXPECT_THAT(address.endpoints, ElementsAre(Endpoint{"a.test", 1}, Endpoint{"b.test", 26379}));
    EXPECT_EQ(address.primaryName, "main");
    EXPECT_EQ(address.database, 2);
}

TEST(RedisUrl, AMalformedOneIsRefusedWithoutBeingQuoted) {
    for (const char* url :
         {"hush", "http://:hush@a", "redis://", "redis://me:hush", "redis://:hush@a:70000",
          "redis://:hush@a:0", "redis://:hush@a/x", "redis://:hush@a/-1", "redis://:hush@a/1/2",
          "redis://a?password=hush", "redis://:hush@a,b", "redis+sentinel://:hush@a",
          "redis+other://:hush@a", "redis://:hush%@a"}) {
        try {
            parseRedisUrl(url);
            ADD_FAILURE() << url;
        } catch (const Error& error) {
            EXPECT_EQ(error.kind(), Error::Kind::BadInput);
            EXPECT_THAT(error.what(), Not(HasSubstr("hush")));
        }
    }
}

TEST(MysqlUrl, NeedsADatabaseAndTakesTheRestFromTheEnvironment) {
    setenv("CACHESTORM_DATABASE_PASSWORD", "100%", 1);
    const MysqlAddress address = parseMysqlUrl("mysql://me@db.test/shop");
    EXPECT_EQ(parseMysqlUrl("mysql://me:typed@db.test/shop").password, "typed");
    unsetenv("CACHESTORM_DATABASE_PASSWORD");
    EXPECT_EQ(address.password, "100%");
    EXPECT_EQ(address.endpoint.port, 3306);
    EXPECT_EQ(address.database, "shop");
    EXPECT_THROW(parseMysqlUrl("mysql://me@db.test"), Error);
}

TEST(LoadToConfirm, IsAskedForEveryHostButLoopback) {
    const auto asks = [](const char* url) {
        return ServerProvider({.redisUrl = url}).loadToConfirm({Variant{}}).has_value();
    };
    for (const char* url : {"", "redis://LocalHost", "redis://127.0.0.2", "redis://[::1]"}) {
        EXPECT_FALSE(asks(url)) << url;
    }
    for (const char* url : {"redis://127.test", "redis://localhost.test", "redis://192.0.2.1",
                            "redis://localhost@a.test", "redis+sentinel://localhost,a.test/m"}) {
        EXPECT_TRUE(asks(url)) << url;
    }
}

TEST(LoadToConfirm, GivesThePeakOfAllVariantsAndNoPassword) {
    Variant rising;
    rising.settings.traffic.keys = 700;
    rising.events.push_back({.kind = EventKind::Set, .key = "traffic.rate", .to = 9000.0});
    const ServerProvider provider(
        {.redisUrl = "redis://:hush@a.test", .databaseUrl = "mysql://me:hush@b.test/shop"});
    EXPECT_THAT(provider.loadToConfirm({Variant{}, rising})->english(),
                AllOf(HasSubstr("a.test:6379"), HasSubstr("b.test:3306"), HasSubstr("10,000"),
                      HasSubstr("701"), HasSubstr("connections"), Not(HasSubstr("hush"))));
}

TEST(CheckAllowed, RefusesToKillOrCutTheUsersRedis) {
    for (const EventKind action : {EventKind::KillRedis, EventKind::CutReplica}) {
        const Variant variant{.events = {{.kind = action}}};
        EXPECT_NO_THROW(ServerProvider().checkAllowed(variant));
        EXPECT_THROW(ServerProvider({.redisUrl = "redis://a.test"}).checkAllowed(variant), Error);
    }
}

} // namespace
} // namespace cachestorm
