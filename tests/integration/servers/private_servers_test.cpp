#include "tests/integration/servers/server_helpers.h"
#include "tests/support/file_contents.h"
#include "tests/support/processes.h"
#include "tests/support/refusal.h"
#include "tests/support/temporary_folder.h"

#include <csignal>
#include <future>
#include <set>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

class PrivateServers : public testing::Test {
protected:
    std::string troubleOf(Deployment& deployment) {
        EXPECT_TRUE(eventually([&] { return deployment.trouble().has_value(); }));
        return deployment.trouble() ? deployment.trouble()->what() : "";
    }

    TemporaryFolder folder;
    ScopedVariable temporary{"TMPDIR", folder.path()};
};

TEST_F(PrivateServers, AreReusedEmptyAndEndWithTheProvider) {
    int process = 0;
    {
        ServerProvider provider;
        {
            const auto first = deployFor(provider);
            process = processIdOf(*first);
            sessionTo(*first).require(Command::of("SET", "k", "v"));
        }
        const auto second = deployFor(provider);
        EXPECT_EQ(processIdOf(*second), process);
        EXPECT_EQ(sessionTo(*second).require(Command::of("DBSIZE")).integer, 0);
    }
    EXPECT_FALSE(processRuns(process));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(PrivateServers, OutliveTheManyThreadsThatStartedThem) {
    ServerProvider provider;
    std::vector<std::future<std::unique_ptr<Deployment>>> starting(12);
    for (auto& one : starting) {
        one = std::async(std::launch::async, [&] { return deployFor(provider); });
    }
    std::vector<std::unique_ptr<Deployment>> deployments;
    std::set<int> processes;
    for (auto& one : starting) {
        processes.insert(processIdOf(*deployments.emplace_back(one.get())));
    }
    EXPECT_EQ(processes.size(), starting.size());
}

TEST_F(PrivateServers, NeedAPasswordAndInheritNothing) {
    const ScopedVariable secret("CACHESTORM_REDIS_PASSWORD", "of-another-server");
    const int leaky = open("/dev/zero", O_RDONLY);
    ServerProvider provider;
    const auto deployment = deployFor(provider);
    close(leaky);
    const int process = processIdOf(*deployment);
    for (const auto& open :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process))) {
        std::error_code closedMeanwhile;
        EXPECT_NE(std::filesystem::read_symlink(open, closedMeanwhile), "/dev/zero");
    }
    EXPECT_NE(getpgid(process), getpgid(0));

    RedisAddress address = deployment->cache().address;
    EXPECT_THAT(contentsOf(fmt::format("/proc/{}/cmdline", process)),
                Not(HasSubstr(address.password)));
    address.password.clear();
    EXPECT_THAT(refusalOf([&] {
                    RedisSession(address, address.endpoints[0]).require(Command::of("PING"));
                }),
                HasSubstr("needs a password"));
}

TEST_F(PrivateServers, DoNotOutliveAnAppThatIsKilledWithItsProcessGroup) {
    for (const int signal : {SIGKILL, SIGINT}) {
        int channel[2];
        ASSERT_EQ(pipe(channel), 0);
        const pid_t app = fork();
        ASSERT_GE(app, 0);
        if (app == 0) {
            setpgid(0, 0);
            std::signal(SIGINT, SIG_DFL);
            refusalOf([&] {
                ServerProvider provider;
                const auto deployment = deployFor(provider);
                const int server = processIdOf(*deployment);
                if (write(channel[1], &server, sizeof server) > 0) {
                    pause();
                }
            });
            _exit(1);
        }
        close(channel[1]);
        int server = 0;
        ASSERT_GT(read(channel[0], &server, sizeof server), 0);
        close(channel[0]);
        EXPECT_TRUE(processRuns(server));
        kill(-app, signal);
        waitpid(app, nullptr, 0);
        EXPECT_TRUE(eventually([&] { return !processRuns(server); }));
        EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    }
}

TEST_F(PrivateServers, ADeadOrFrozenOneIsTroubleAndIsReplaced) {
    ServerProvider provider;
    for (const auto& [signal, cause] : {std::pair(SIGKILL, "signal 9"), {SIGSTOP, "frozen"}}) {
        const auto deployment = deployFor(provider);
        EXPECT_FALSE(deployment->trouble());
        kill(processIdOf(*deployment), signal);
        EXPECT_THAT(troubleOf(*deployment), HasSubstr(cause));
    }
    EXPECT_FALSE(deployFor(provider)->trouble());
}

TEST_F(PrivateServers, AMissingOrFailingProgramGivesItsCause) {
    const auto errorWith = [](const std::string& program) {
        ServerProvider provider({.redisProgram = program});
        return refusalOf([&] { deployFor(provider); });
    };
    const auto broken = folder.write("broken", "#!/bin/sh\necho out of order\nexit 7\n");
    std::filesystem::permissions(broken, std::filesystem::perms::owner_all);
    EXPECT_THAT(errorWith(broken), AllOf(HasSubstr("exit status 7"), HasSubstr("out of order")));
    EXPECT_THAT(errorWith(folder.path() / "absent"), HasSubstr("not found"));
    {
        const ScopedVariable nowhere("TMPDIR", folder.path() / "absent");
        EXPECT_THAT(errorWith(""), HasSubstr("TMPDIR"));
    }
    const ScopedVariable path("PATH", folder.path());
    EXPECT_THAT(errorWith(""), HasSubstr("apt install redis-tools"));
}

TEST_F(PrivateServers, AProgramThatIsTooOldIsNotStarted) {
    const auto old = folder.write("old", "#!/bin/sh\necho Redis server v=6.2.6 sha=00000000:0\n");
    std::filesystem::permissions(old, std::filesystem::perms::owner_all);
    ServerProvider provider({.redisProgram = old});
    EXPECT_THAT(refusalOf([&] { deployFor(provider); }),
                HasSubstr("is Redis 6.2.6, but CacheStorm needs Redis 7 or later"));
}

TEST_F(PrivateServers, AStopEndsTheWaitForThem) {
    ServerProvider provider;
    std::stop_source stop;
    const auto start = [&] {
        provider.deploy(
            variantOn(Topology::Cluster), [&](const Message&) { stop.request_stop(); },
            stop.get_token());
    };
    EXPECT_THAT(refusalOf(start), HasSubstr("Stopped"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(PrivateServers, TheConsoleSeesItsVariantsKeysButCannotDoHarm) {
    ServerProvider provider;
    const auto console = [&](std::size_t position, const Command& command) {
        const RedisAddress address = provider.consoleAddress(position);
        return RedisSession(address, address.endpoints[0]).call(command);
    };
    EXPECT_EQ(console(1, Command::of("PING")).text, "PONG");
    for (const std::size_t position : {0, 1}) {
        sessionTo(*deployFor(provider, {}, position))
            .require(Command::of("SET", "k", std::to_string(position)));
    }
    EXPECT_EQ(console(0, Command::of("GET", "k")).text, "0");
    EXPECT_EQ(console(1, Command::of("GET", "k")).text, "1");
    EXPECT_TRUE(console(0, Command::of("FLUSHALL")).isError("NOPERM"));
    EXPECT_TRUE(console(0, Command::of("CONFIG", "GET", "dir")).isError("NOPERM"));
}

TEST_F(PrivateServers, RedlocksFiveFollowTheCacheAndDieAlone) {
    ServerProvider provider;
    Variant variant;
    variant.settings.lock.kind = LockKind::Redlock;
    const auto deployment = deployFor(provider, variant);
    ASSERT_EQ(deployment->serverInfo().servers.size(), 6U);
    EXPECT_EQ(std::ranges::count(deployment->serverInfo().servers, true, &ServerLabel::redlock), 5);
    deployment->kill(ServerId{2});
    std::vector<bool> answering;
    for (const ClientFactory::Options& server : deployment->lockServers()) {
        RedisSession session(server.address, server.servers[0]);
        answering.push_back(!session.call(Command::of("PING")).failed());
    }
    EXPECT_THAT(answering, testing::ElementsAre(true, false, true, true, true));
    EXPECT_FALSE(deployment->trouble());
}

} // namespace
} // namespace cachestorm
