#include "tests/support/storms.h"

#include "core/servers/private/process.h"
#include "core/servers/private/redis_server.h"
#include "tests/support/waiting.h"

#include <fmt/format.h>

#include <fstream>

namespace cachestorm {
namespace {

/// A Redis whose every command goes into a file, by MONITOR.
class Monitored : public testing::Test {
protected:
    void SetUp() override {
        m_server.start();
        m_server.awaitReady({});
        m_monitor = m_site.sandbox.start({.program = findProgram({"redis-cli"}).value(),
                                          .arguments = {"-p", m_server.port(), "MONITOR"},
                                          .output = "monitor.txt",
                                          .variables = {"REDISCLI_AUTH=" + m_site.password}});
        awaitLine("OK");
    }

    std::unique_ptr<cachestorm::Run> storm(const std::string& lockKind) {
        auto run = std::make_unique<cachestorm::Run>(parseScenario(fmt::format(R"(
            duration = "1500ms"
            traffic.rate = 300
            database.query_time = "350ms"
            cache = {{ ttl = "300ms", start = "cold" }}
            lock = {{ kind = "{}", lease = "450ms" }})",
                                                                               lockKind),
                                                                   "test"));
        ServerProvider servers({.redisUrl = fmt::format("redis://:{}@127.0.0.1:{}", m_site.password,
                                                        m_server.port())});
        Storm(*run, servers).wait();
        m_server.call(Command::of("ECHO", "the-end"));
        awaitLine("the-end");
        return run;
    }

    /// The lines that hold every one of the words, less those of the preflight.
    [[nodiscard]] std::vector<std::string> linesWith(const std::vector<std::string>& words) const {
        std::vector<std::string> lines;
        std::ifstream file(m_site.sandbox.folder() / "monitor.txt");
        for (std::string line; std::getline(file, line);) {
            if (line.find("preflight:") == std::string::npos &&
                std::ranges::all_of(words, [&](const auto& word) {
                    return line.find(word) != std::string::npos;
                })) {
                lines.push_back(line);
            }
        }
        return lines;
    }

    [[nodiscard]] double count(const std::vector<std::string>& words) const {
        return static_cast<double>(linesWith(words).size());
    }

    void awaitLine(const std::string& word) const {
        ASSERT_TRUE(eventually([&] { return count({word}) > 0; })) << word;
    }

    /// What clients sent about the row or its lock, apart from the scripts' own calls.
    [[nodiscard]] double nodeCommands() const {
        return count({"127.0.0.1", "product:1"}) - count({"\"UNLINK\"", "product:1"});
    }

    RedisSite m_site{""};
    RedisServer m_server{m_site, RedisServer::Kind::Data};
    std::unique_ptr<Process> m_monitor;
};

TEST_F(Monitored, TheStringLocksHistoryIsWhatRedisSaw) {
    const auto run = storm("string");
    const Metrics metrics = run->variants()[0].metrics();
    ASSERT_GE(metrics[Metric::LockAcquired], 2);
    ASSERT_GE(metrics[Metric::LockRenewals], 2);
    EXPECT_EQ(nodeCommands(), metrics[Metric::RedisCommands]);
    EXPECT_EQ(count({"\"SET\"", "lock:product:1", "\"NX\""}),
              metrics[Metric::LockAcquired] + metrics[Metric::LockRefused]);
    EXPECT_EQ(count({"lua] \"PEXPIRE\"", "lock:product:1"}), metrics[Metric::LockRenewals]);
    // Only an owner's unlock gets as far as DEL, so each one stands for a grant.
    EXPECT_EQ(count({"lua] \"DEL\"", "lock:product:1"}), metrics[Metric::LockAcquired]);
}

TEST_F(Monitored, RedissonsGrantsAreThoseThatRedisMadeInItsOrder) {
    const auto run = storm("redisson");
    const Metrics metrics = run->variants()[0].metrics();
    EXPECT_EQ(nodeCommands(), metrics[Metric::RedisCommands]);
    EXPECT_EQ(count({"lua] \"PTTL\""}), metrics[Metric::LockRefused]);
    EXPECT_EQ(count({"lua] \"PEXPIRE\"", "lock:product:1"}),
              metrics[Metric::LockAcquired] + metrics[Metric::LockRenewals]);

    std::vector<std::uint64_t> granted;
    for (const std::string& line : linesWith({"lua] \"HINCRBY\""})) {
        granted.push_back(std::stoull(line.substr(line.rfind(':') + 1)));
    }
    std::vector<std::uint64_t> recorded;
    for (const LockEvent& event : run->variants()[0].history().locks()) {
        if (event.kind == LockEventKind::Acquired) {
            recorded.push_back(raw(event.request));
        }
    }
    ASSERT_GT(recorded.size(), 50);
    EXPECT_EQ(recorded, granted);
}

} // namespace
} // namespace cachestorm
