// Measures the recording proxy beside Redis itself, and how fast a log of MONITOR is read.

#include "core/analysis/run.h"
#include "core/servers/private/redis_server.h"
#include "core/text/words.h"
#include "core/wire/log_reader.h"
#include "core/wire/redis_proxy.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

using namespace cachestorm;

namespace {

double secondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Requests a second, by redis-benchmark's own count.
double rateAt(Loop& loop, const RedisSite& site, std::uint16_t port, const std::string& command) {
    const auto program = findProgram({"redis-benchmark"});
    if (!program) {
        throw std::runtime_error("redis-benchmark is not installed.\n");
    }
    std::filesystem::remove(site.sandbox.folder() / "rate.csv");
    const auto process = site.sandbox.start(
        {.program = *program,
         .arguments = {"-p", std::to_string(port), "-a", site.password, "-c", "50", "-n", "100000",
                       "-r", "10000", "-t", command, "--csv"},
         .output = "rate.csv"});
    while (!process->ending()) {
        loop.runUntil([] { return false; }, std::chrono::milliseconds(25));
    }
    std::ifstream output(site.sandbox.folder() / "rate.csv");
    for (std::string line; std::getline(output, line);) {
        if (line.starts_with('"' + command)) {
            return numberIn<double>(std::string_view(line).substr(line.find(",\"") + 2));
        }
    }
    throw std::runtime_error("redis-benchmark gave no result.\n");
}

double rateThroughProxy(Loop& loop, const RedisSite& site, const RedisServer& server,
                        const std::string& command) {
    Recogniser recogniser({.patterns = {.cache = KeyPattern::parse("key:{id}")}});
    Recorder recorder(loop);
    const RedisProxy proxy(loop, server.address(), recogniser, 1);
    recorder.start({[&] { return recogniser.commands(); }, [](Time, Slice&) {}});
    recogniser.recordInto(&recorder);
    const double rate = rateAt(loop, site, proxy.port(NodeId{1}), command);
    if (recogniser.commands() < 99'000) {
        throw std::runtime_error("The proxy did not record the commands.\n");
    }
    return rate;
}

void measureProxy() {
    Loop loop;
    const RedisSite site("");
    RedisServer server(site, RedisServer::Kind::Data);
    server.start();
    server.awaitReady({});
    for (const std::string command : {"SET", "GET"}) {
        std::array<double, 3> direct{};
        std::array<double, 3> proxied{};
        for (std::size_t round = 0; round < direct.size(); ++round) {
            direct[round] = rateAt(loop, site, server.endpoint().port, command);
            proxied[round] = rateThroughProxy(loop, site, server, command);
        }
        std::ranges::sort(direct);
        std::ranges::sort(proxied);
        fmt::print(
            "redis-benchmark -c 50, {}: direct {:.0f}/s, recorded by the proxy {:.0f}/s, {:.2f}x\n",
            command, direct[1], proxied[1], proxied[1] / direct[1]);
    }
}

/// Each load has 16 reads, 8 tries for the lock, a fill and an unlock script, on one of 1,000 keys.
void measureLog(int loads) {
    const Sandbox sandbox;
    const std::filesystem::path file = sandbox.folder() / "monitor.log";
    std::ofstream log(file);
    std::int64_t lines = 0;
    const auto add = [&](std::string_view client, const std::string& command) {
        ++lines;
        log << fmt::format("{}.{:06} [0 {}] {}\n", 1'700'000'000 + (lines / 50'000),
                           lines % 50'000 * 20, client, command);
    };
    const std::string_view client = "10.0.0.1:50312";
    for (int load = 0; load < loads; ++load) {
        const int id = load % 1000;
        for (int read = 0; read < 16; ++read) {
            add(client, fmt::format(R"("GET" "product:{}")", id));
        }
        for (int attempt = 0; attempt < 8; ++attempt) {
            add(client, fmt::format(R"("SET" "lock:product:{}" "{:032}-{}" "EX" "10" "NX")", id,
                                    load, attempt));
        }
        add(client,
            fmt::format(R"("PSETEX" "product:{}" "300" "{{\"name\":\"{:0200}\"}}")", id, id));
        add(client,
            fmt::format(R"("EVALSHA" "{:040}" "1" "lock:product:{}" "{:032}-0")", 0, id, load));
        add("lua", fmt::format(R"("get" "lock:product:{}")", id));
        add("lua", fmt::format(R"("del" "lock:product:{}")", id));
    }
    log.close();
    const auto start = std::chrono::steady_clock::now();
    const Run run(openLog(file));
    static_cast<void>(toJson(run));
    const double seconds = secondsSince(start);
    if (run.variants()[0].metrics()[Metric::LockAcquired] != loads) {
        throw std::runtime_error("watch did not count every grant.\n");
    }
    fmt::print("watch, with its findings: {} lines in {:.2f} s, {:.0f} lines/s\n", lines, seconds,
               static_cast<double>(lines) / seconds);
}

} // namespace

int main() try {
    measureLog(10'000);
    measureLog(100'000);
    measureProxy();
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
