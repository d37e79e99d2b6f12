#pragma once

#include "tests/support/storms.h"

#include "core/servers/private/process.h"
#include "core/servers/private/redis_server.h"
#include "tests/support/waiting.h"

#include <fmt/format.h>

#include <fstream>

namespace cachestorm {

/// A Redis whose every command goes into a file, by MONITOR.
class MonitoredRedis : public testing::Test {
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

    std::unique_ptr<cachestorm::Run> monitor(const Scenario& scenario) {
        auto run = std::make_unique<cachestorm::Run>(scenario);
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

    RedisSite m_site{""};
    RedisServer m_server{m_site, RedisServer::Kind::Data};
    std::unique_ptr<Process> m_monitor;
};

} // namespace cachestorm
