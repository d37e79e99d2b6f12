#include "tests/integration/servers/server_helpers.h"

namespace cachestorm {
namespace {

using testing::ElementsAre;

class SingleClient : public testing::Test {
protected:
    ServerProvider provider;
    std::unique_ptr<Deployment> deployment = deployFor(provider);
    ClientRig rig{deployment->cache()};
};

struct OrderedSink final : ReplySink {
    void onReply(std::uint64_t tag, const Reply& reply) override {
        inOrder += tag == answered && reply.integer == static_cast<std::int64_t>(tag) + 1 ? 1 : 0;
        ++answered;
    }

    std::uint64_t answered = 0;
    std::uint64_t inOrder = 0;
};

TEST_F(SingleClient, AnswersALongPipelineInOrderAndCountsIt) {
    constexpr std::uint64_t commands = 300'000;
    OrderedSink sink;
    const Command increment = Command::of("INCR", "n");
    for (std::uint64_t tag = 0; tag < commands; ++tag) {
        rig.client->send(increment, sink, tag);
    }
    ASSERT_TRUE(rig.waitFor([&] { return sink.answered == commands; }));
    EXPECT_EQ(sink.inOrder, commands);
    EXPECT_EQ(rig.factory.commandsSent()[0], commands);
}

TEST_F(SingleClient, CarriesLargeBinaryValues) {
    std::string value(3'000'000, '\0');
    value += "缓存\r\n";
    rig.call(Command::of("SET", "k", value));
    EXPECT_TRUE(rig.call(Command::of("GET", "k")).text == value);
}

TEST_F(SingleClient, SuppliesAScriptThatTheServerLacks) {
    const Script script("twice", "return ARGV[1] * 2");
    EXPECT_EQ(rig.call(Command::script(script, 1, "k", "21")).integer, 42);
    EXPECT_EQ(rig.call(Command::of("SCRIPT", "EXISTS", script.sha)).elements.at(0).integer, 1);
}

TEST_F(SingleClient, LoadsKnownScriptsBeforeItIsReady) {
    const Script script("one", "return 1");
    ClientFactory::Options options = deployment->cache();
    options.scripts = {&script};
    const ClientRig other(options);
    EXPECT_EQ(rig.call(Command::of("EVALSHA", script.sha, "0")).integer, 1);
}

TEST_F(SingleClient, ADestroyedClientSendsAndCallsNothing) {
    auto doomed = rig.factory.connect(true);
    ASSERT_TRUE(rig.waitFor([&] { return doomed->ready(); }));
    doomed->send(Command::of("SET", "k", "v"), [](const Reply&) { ADD_FAILURE(); });
    doomed.reset();
    rig.call(Command::of("PING"));
    EXPECT_TRUE(rig.call(Command::of("GET", "k")).isNil());
}

TEST_F(SingleClient, FailsWhileTheServerIsDeadAndReturnsWithIt) {
    const Listener listener(rig, "news");
    rig.call(Command::of("SET", "k", "v"));
    deployment->kill(ServerId{0});
    EXPECT_EQ(rig.call(Command::of("GET", "k")).kind, Reply::Kind::Unreachable);
    ASSERT_TRUE(rig.waitFor([&] { return rig.roles[0].back() == ServerRole::Down; }));
    const std::uint64_t sent = rig.factory.commandsSent()[0];
    EXPECT_EQ(rig.call(Command::of("GET", "k")).kind, Reply::Kind::Unreachable);
    EXPECT_EQ(rig.factory.commandsSent()[0], sent);
    EXPECT_FALSE(deployment->trouble());

    deployment->restart(ServerId{0});
    EXPECT_TRUE(rig.insist(Command::of("GET", "k")).isNil());
    ASSERT_TRUE(rig.waitFor([&] { return listener.confirmations == 2 && rig.factory.ready(); }));
    EXPECT_EQ(rig.call(Command::of("PUBLISH", "news", "back")).integer, 1);
    EXPECT_THAT(rig.roles[0],
                ElementsAre(ServerRole::Primary, ServerRole::Down, ServerRole::Primary));
}

TEST_F(SingleClient, HearsAChannelUntilItLeaves) {
    Listener listener(rig, "news");
    rig.call(Command::of("PUBLISH", "news", "0"));
    ASSERT_TRUE(rig.waitFor([&] { return !listener.messages.empty(); }));
    rig.client->unsubscribe("news");
    EXPECT_TRUE(
        eventually([&] { return rig.call(Command::of("PUBLISH", "news", "1")).integer == 0; }));
    EXPECT_THAT(listener.messages, ElementsAre("0"));
}

TEST_F(SingleClient, ReportsDeletesOfWatchedKeysOnly) {
    std::vector<std::string> seen;
    rig.factory.watchKeys("lock:*", [&](std::string_view key, std::string_view event) {
        seen.push_back(fmt::format("{} {}", event, key));
    });
    ASSERT_TRUE(rig.waitFor([&] { return rig.factory.ready(); }));
    for (const char* key : {"other", "lock:1"}) {
        rig.call(Command::of("SET", key, "v", "PX", "60000"));
        rig.call(Command::of("DEL", key));
    }
    ASSERT_TRUE(rig.waitFor([&] { return !seen.empty(); }));
    EXPECT_THAT(seen, ElementsAre("del lock:1"));
}

TEST_F(SingleClient, BorrowsABoundedPoolForWaitAndSkipsItOnRefusal) {
    int waits = 0;
    int replies = 0;
    for (int pair = 0; pair < 300; ++pair) {
        rig.client->sendAndAwaitReplica(
            Command::of("INCR", "n"), 10ms,
            [&](const Reply& reply) { return ++replies > 0 && reply.integer % 2 == 0; },
            [&](const Reply&) { ++waits; });
    }
    ASSERT_TRUE(rig.waitFor([&] { return replies == 300 && waits == 150; }));
    EXPECT_EQ(rig.factory.commandsSent()[0], 450U);
    const Reply clients = rig.call(Command::of("INFO", "clients"));
    EXPECT_LE(std::stoi(infoField(clients, "connected_clients")), 64 + 2);
}

} // namespace
} // namespace cachestorm
