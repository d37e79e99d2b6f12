#include "core/analysis/analysis.h"
#include "core/redis/command.h"
#include "core/servers/private/redis_server.h"
#include "core/wire/redis_proxy.h"
#include "tests/support/refusal.h"

#include <gmock/gmock.h>
#include <random>

#include "core/redis/stream.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A client that sees bytes, and no more.
struct RawClient final : Stream::Listener {
    void onBytes(std::string_view bytes) override { received += bytes; }
    void onBroken(const Message& /*why*/) override { closed = true; }

    std::shared_ptr<Stream> stream;
    std::string received;
    bool closed = false;
};

class Proxy : public testing::Test {
protected:
    Proxy() {
        server.start();
        server.awaitReady({});
        proxy = std::make_unique<RedisProxy>(loop, server.address(), recogniser, 2);
    }
    ~Proxy() override {
        for (const auto& client : clients) {
            client->stream->close();
        }
    }

    RawClient& connectTo(std::uint16_t port) {
        const auto& client = clients.emplace_back(std::make_shared<RawClient>());
        client->stream = Stream::open(loop, {"127.0.0.1", port}, nullptr, client);
        return *client;
    }
    RawClient& connect(int node = 1) { return connectTo(proxy->port(NodeId(node))); }

    std::string await(RawClient& client, std::string_view end = "\r\n") {
        EXPECT_TRUE(
            loop.runUntil([&] { return client.received.ends_with(end) || client.closed; }, 10s));
        return std::exchange(client.received, {});
    }
    std::string ask(RawClient& client, std::string_view bytes, std::string_view end = "\r\n") {
        client.stream->write(bytes);
        return await(client, end);
    }
    void catchUp() {
        bool done = false;
        proxy->catchUp([&] { done = true; });
        loop.runUntil([&] { return done; });
    }
    void idle() {
        loop.runUntil([] { return false; }, 30ms);
    }

    Loop loop;
    RedisSite site{""};
    RedisServer server{site, RedisServer::Kind::Data};
    Recogniser recogniser{
        {.patterns = {KeyPattern::parse("p:{id}"), KeyPattern::parse("lock:{id}")}}};
    std::unique_ptr<RedisProxy> proxy;
    std::vector<std::shared_ptr<RawClient>> clients;
};

TEST_F(Proxy, GivesTheBytesThatRedisGives) {
    const std::string large(3'000'000, '\n');
    const std::string commands = std::string(Command::of("SET", "large", large).wire()) +
                                 "GET large\r\nGET none\r\nMULTI\r\nINCR n\r\nLPOP "
                                 "large\r\nEXEC\r\nHSET h a 1\r\nHGETALL h\r\n"
                                 "BLPOP none 0.01\r\nNONSENSE\r\n\r\n*0\r\nSUBSCRIBE "
                                 "c\r\nUNSUBSCRIBE c\r\nDEL n h\r\nECHO end\r\n";
    for (const std::string protocol : {"2", "3"}) {
        RawClient& direct = connectTo(server.endpoint().port);
        RawClient& proxied = connect();
        ask(direct, "HELLO " + protocol + " AUTH default " + site.password + "\r\n", "*0\r\n");
        ask(proxied, Command::of("HELLO", protocol, "AUTH", "anybody", "anything").wire(),
            "*0\r\n");
        const std::string expected = ask(direct, commands, "end\r\n");
        EXPECT_GT(expected.size(), large.size());
        EXPECT_TRUE(ask(proxied, commands, "end\r\n") == expected) << protocol;
    }
}

TEST_F(Proxy, TakesAnyPasswordAndAllowsNoAdministration) {
    RawClient& client = connect();
    EXPECT_EQ(ask(client, "PING\r\n"), "+PONG\r\n");
    EXPECT_EQ(ask(client, "AUTH secret\r\n"), "+OK\r\n");
    EXPECT_EQ(ask(client, Command::of("auth", "default", site.password).wire()), "+OK\r\n");
    for (const std::string command :
         {"CONFIG GET requirepass", "MONITOR", "SHUTDOWN", "ACL SETUSER x"}) {
        EXPECT_THAT(ask(client, command + "\r\n"), StartsWith("-NOPERM")) << command;
    }
}

TEST_F(Proxy, SurvivesAnyBytes) {
    std::mt19937 random(1);
    for (int i = 0; i < 50; ++i) {
        std::string bytes = i % 2 == 0 ? "*" : "*2\r\n$";
        for (int length = 0; length < 200; ++length) {
            bytes += random() % 2 == 0 ? "*$-019\r\n"[random() % 8] : static_cast<char>(random());
        }
        connect().stream->write(bytes);
    }
    EXPECT_THAT(ask(connect(), "*1\r\n$x\r\n"), StartsWith("-ERR Protocol error"));
    EXPECT_EQ(ask(connect(), "PING\r\n"), "+PONG\r\n");
}

TEST_F(Proxy, TellsOfEachStepBeforeTheProgramHearsTheReply) {
    RawClient& client = connect(2);
    std::vector<Step> steps;
    ask(client, "SET p:1 x\r\nDEL p:1\r\n", ":1\r\n");
    catchUp();
    recogniser.onStep([&](const SeenStep& seen) {
        steps.push_back(seen.step);
        EXPECT_EQ(seen.node, NodeId(2));
        proxy->hold(seen.node, true);
    });
    proxy->setSynchronous(true);
    for (const std::string command :
         {"GET p:1", "SETNX lock:1 a", "EXPIRE lock:1 9", "SETEX p:1 9 v", "GET lock:1",
          "EVAL \"redis.call('get',KEYS[1]) return redis.call('del',KEYS[1])\" 1 lock:1 a"}) {
        const std::size_t before = steps.size();
        client.stream->write(command + "\r\n");
        ASSERT_TRUE(loop.runUntil([&] { return steps.size() > before; }, 10s)) << command;
        idle();
        EXPECT_EQ(client.received, "") << command;
        proxy->hold(NodeId::None, false);
        EXPECT_NE(await(client), "");
    }
    EXPECT_THAT(steps, ElementsAre(Step::Missed, Step::LockSet, Step::Locked, Step::Filled,
                                   Step::UnlockChecked, Step::Unlocked));
}

TEST_F(Proxy, ProvesThatALateDelRemovedAnotherNodesLock) {
    Recorder recorder(loop);
    recorder.start({[this] { return recogniser.commands(); }, [](Time, Slice&) {}});
    recogniser.recordInto(&recorder);
    proxy->setSynchronous(true);
    RawClient& first = connect(1);
    RawClient& second = connect(2);
    ask(first, "SET lock:1 1 NX PX 20\r\n");
    int refusals = 0;
    while (ask(second, "SET lock:1 1 PX 60000 NX\r\n") != "+OK\r\n") {
        ++refusals;
    }
    ask(first, "DEL lock:1\r\n");
    ask(second, "DEL lock:1\r\n");
    History history({.nodes = 2});
    history.append(recorder.finish());
    const Metrics metrics = Analysis(history).metrics();
    EXPECT_EQ(metrics[Metric::LockAcquired], 2);
    EXPECT_EQ(metrics[Metric::LockRefused], refusals);
    EXPECT_EQ(metrics[Metric::LockWrongDeletes], 1);
    EXPECT_EQ(metrics[Metric::LockLost], 2);
    EXPECT_EQ(metrics[Metric::RedisCommands], refusals + 4);
    EXPECT_TRUE(recogniser.habits().constantValue || refusals == 0);
}

TEST_F(Proxy, DropsRepliesAndMessagesAndCutsOnCue) {
    RawClient& subscriber = connect(2);
    RawClient& publisher = connect(1);
    ask(subscriber, "SUBSCRIBE c\r\n", ":1\r\n");
    proxy->dropMessages(NodeId(2), true);
    ask(publisher, "PUBLISH c lost\r\n");
    EXPECT_THAT(ask(subscriber, "PING\r\n", "\r\n\r\n"), StartsWith("*2\r\n$4\r\npong"));
    proxy->dropMessages(NodeId(2), false);
    ask(publisher, "PUBLISH c heard\r\n");
    EXPECT_THAT(await(subscriber, "heard\r\n"), StartsWith("*3\r\n$7\r\nmessage"));

    proxy->dropNextReply(NodeId(1));
    EXPECT_EQ(ask(publisher, "INCR n\r\n"), "");
    EXPECT_EQ(ask(connect(), "INCR n\r\n"), ":2\r\n");
    proxy->cut(NodeId(2));
    await(subscriber);
    EXPECT_TRUE(subscriber.closed);
}

TEST_F(Proxy, GoesOnWhenRedisComesBackEmpty) {
    RawClient& client = connect();
    ask(client, "SET lock:1 a NX\r\n");
    catchUp();
    server.process().kill();
    await(client);
    server.start();
    server.awaitReady({});
    std::string reply;
    for (int tries = 0; tries < 100 && reply.empty(); ++tries) {
        idle();
        reply = ask(connect(2), "SET lock:1 b NX\r\n");
    }
    EXPECT_EQ(reply, "+OK\r\n");
    catchUp();
    ASSERT_EQ(recogniser.holders().size(), 2);
    EXPECT_FALSE(recogniser.holders()[0].stored);
    EXPECT_TRUE(recogniser.holders()[1].stored);
}

TEST_F(Proxy, NamesAPortThatIsTaken) {
    EXPECT_THAT(refusalOf([this] {
                    RedisProxy(loop, server.address(), recogniser, 1, server.endpoint().port);
                }),
                HasSubstr("cannot listen on port " + server.port()));
}

} // namespace
} // namespace cachestorm
