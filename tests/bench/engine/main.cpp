// Measures the engine beside its peers on one Redis server. With names as arguments, only those.

#include "core/redis/session.h"
#include "core/servers/private/sandbox.h"
#include "core/servers/system.h"
#include "core/storm/simulator.h"
#include "core/storm/storm.h"
#include "core/strategies/value.h"
#include "tests/support/scenario_dice.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <thread>

namespace cachestorm {
namespace {

constexpr int rounds = 5;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

double secondsFor(const std::function<void()>& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// How far the counts and findings of the same variants differ between two runs.
class Agreement {
public:
    void add(const Run& first, const Run& second) {
        for (std::size_t index = 0; index < first.variants().size(); ++index) {
            const Analysis& one = first.variants()[index];
            const Analysis& other = second.variants()[index];
            if (one.disturbed() || other.disturbed()) {
                continue;
            }
            ++m_variants;
            m_sameFindings += kindsOf(one) == kindsOf(other) ? 1 : 0;
            for (const Metric metric : {Metric::Requests, Metric::Served, Metric::DbQueries,
                                        Metric::LockAcquired, Metric::LockLost}) {
                const auto [low, high] =
                    std::minmax({one.metrics()[metric], other.metrics()[metric]});
                m_equal[metric] += low == high ? 1 : 0;
                m_close[metric] += high - low <= std::max(2.0, high / 10) ? 1 : 0;
            }
        }
    }

    void print() const {
        fmt::print("  of {} variants, {} have the same kinds of finding\n", m_variants,
                   m_sameFindings);
        for (const auto& [metric, equal] : m_equal) {
            fmt::print("  {}: {} equal, {} within 2 or 10%\n", nameOf(metric), equal,
                       m_close.at(metric));
        }
    }

private:
    static std::set<FindingKind> kindsOf(const Analysis& variant) {
        std::set<FindingKind> kinds;
        for (const Finding& finding : variant.findings()) {
            kinds.insert(finding.kind);
        }
        return kinds;
    }

    int m_variants = 0;
    int m_sameFindings = 0;
    std::map<Metric, int> m_equal;
    std::map<Metric, int> m_close;
};

class Bench {
public:
    // The provider keeps its server between runs, so the peers meet the same process.
    Bench() : m_address(addressOfRedis()) {}

    void virtualHour() {
        Metrics metrics;
        const double seconds =
            secondsFor([&] { metrics = storm("clock = 'virtual'\nduration = '1h'"); });
        fmt::print("An hour at 1,000/s on the virtual clock: {:.0f} s, {} queries, {:.0f} MB at "
                   "the peak\n",
                   seconds, metrics[Metric::DbQueries], peakMegabytes());
    }

    void virtualSpeed() {
        constexpr int length = 60;
        const std::string toml = fmt::format("clock = 'virtual'\nduration = '{}s'", length);
        std::vector<double> speeds;
        std::vector<double> peers;
        std::vector<double> ratios;
        for (int round = 0; round < rounds; ++round) {
            double requests = 0;
            const double seconds = secondsFor([&] { requests = storm(toml)[Metric::Requests]; });
            speeds.push_back(length / seconds);
            peers.push_back(redisBenchmark({"-c", "1", "-n", "30000"}));
            ratios.push_back(requests / seconds / peers.back());
        }
        fmt::print("1,000/s on the virtual clock: {:.0f}x real time, {:.2f}x redis-benchmark -c 1 "
                   "at {}/s\n",
                   median(speeds), median(ratios), formatNumber(median(peers)));
    }

    void virtualRaces() {
        const Scenario scenario = parseScenario(R"(
            duration = "1s"
            traffic.rate = 0
            cache.start = "cold"
            lock = { lease = "150ms", watchdog = false }
            event = [{ do = "burst", count = 2 }, { at = "160ms", do = "burst" }])",
                                                "bench");
        const Simulator simulator(m_servers);
        constexpr int races = 500;
        std::size_t findings = 0;
        std::vector<double> rates;
        rates.reserve(rounds);
        for (int round = 0; round < rounds; ++round) {
            rates.push_back(
                races / secondsFor([&] {
                    for (int race = 0; race < races; ++race) {
                        findings = simulator.run(scenario)->variants().front().findings().size();
                    }
                }));
        }
        fmt::print("A race of three requests with its {} findings: {:.0f} times a second\n",
                   findings, median(rates));
    }

    /// Random scenarios on both clocks, without faults and with them.
    void agreement() {
        ScenarioDice dice(1);
        for (const bool broken : {false, true}) {
            Agreement clocks;
            Agreement repeats;
            for (int round = 0; round < 25; ++round) {
                const Scenario scenario = parseScenario(dice.scenario(broken), "bench");
                Run real(scenario);
                Run again(scenario);
                Storm(real, m_servers).wait();
                Storm(again, m_servers).wait();
                clocks.add(real, *Simulator(m_servers).run(scenario));
                repeats.add(real, again);
            }
            fmt::print("Real time and the virtual clock, {} faults:\n",
                       broken ? "with" : "without");
            clocks.print();
            fmt::print("Two runs in real time:\n");
            repeats.print();
        }
        // These scenarios may have replaced the server.
        m_address = addressOfRedis();
    }

    void waiters() {
        const Metrics metrics = storm(R"(
            duration = "100ms"
            traffic.rate = 0
            app.threads = 25000
            database.query_time = "2s"
            cache.start = "cold"
            lock.retry = "500ms"
            event = [{ do = "burst", count = 100000 }])");
        fmt::print("100,000 waiting on one lock: {} query, {} served, {:.0f} MB at the peak\n",
                   metrics[Metric::DbQueries], metrics[Metric::Served], peakMegabytes());
    }

    void closedLoop() {
        std::map<std::string, std::vector<double>> rates;
        std::map<std::string, std::vector<double>> ratios;
        double errors = 0;
        for (int round = 0; round < rounds; ++round) {
            for (const char* strategy : {"mutex", "logical"}) {
                const Metrics metrics = storm(fmt::format(
                    "duration = '2s'\nstrategy = '{}'\ntraffic.users = 1000\napp.threads = 250\n"
                    "cache.ttl = '1h'",
                    strategy));
                errors += metrics[Metric::Failed] + metrics[Metric::Degraded];
                const double ceiling = redisBenchmark({"-c", "4", "-P", "250", "-n", "3000000"});
                rates[strategy].push_back(metrics[Metric::Throughput]);
                rates["ceiling"].push_back(ceiling);
                ratios[strategy].push_back(metrics[Metric::Throughput] / ceiling);
            }
        }
        const double unpipelined = redisBenchmark({"-c", "1000", "-n", "150000"});
        fmt::print("redis-benchmark GET of {} bytes: {}/s at -c 4 -P 250, {}/s at -c 1000\n",
                   call(Command::of("STRLEN", "product:1")).integer,
                   formatNumber(median(rates["ceiling"])), formatNumber(unpipelined));
        for (const auto& [strategy, ratio] : ratios) {
            const double rate = median(rates[strategy]);
            fmt::print(
                "1,000 users, {}: {}/s, {:.2f}x the first and {:.0f}x the second, {} errors\n",
                strategy, formatNumber(rate), median(ratio), rate / unpipelined, errors);
        }
    }

    void openLoop() {
        const Metrics metrics = storm("traffic.rate = 1000000\ncache.ttl = '1h'");
        fmt::print("Open loop at 1,000,000/s for 10 s: {}/s, lag p99 {:.2f} ms, {} errors\n",
                   formatNumber(metrics[Metric::Throughput]), metrics[Metric::LagP99Ms],
                   metrics[Metric::Failed] + metrics[Metric::Degraded]);
    }

    void java() {
        const Metrics metrics = storm(R"(
            traffic.users = 1000
            app.threads = 250
            database.query_time = "50ms"
            cache.ttl = "2s"
            lock.kind = "redisson")");
        const double peer =
            std::stod(lastLineOf(SOURCE_DIR "/tests/conformance/run", {"bench", port(), "10"}));
        fmt::print(
            "Mutex with expiries: {}/s, {} errors; 1,000 Java threads on Redisson: {}/s; {:.1f}x\n",
            formatNumber(metrics[Metric::Throughput]),
            metrics[Metric::Failed] + metrics[Metric::Degraded], formatNumber(peer),
            metrics[Metric::Throughput] / peer);
    }

    /// Every kind under expiries and writes, at one rate and at ten times that.
    void everyKind() {
        for (const char* kind :
             {"strategy = 'none'", "strategy = 'mutex'", "strategy = 'logical'",
              "strategy = 'refresh'", "strategy = 'xfetch'", "lock.kind = 'local'",
              "lock.kind = 'redisson'", "lock.kind = 'redlock'", "redis.topology = 'sentinel'",
              "redis.topology = 'cluster'", "database.engine = 'mysql'", "cache.bloom = 0.01",
              "app.redis_latency = '1ms'"}) {
            timeKind(kind, 20'000);
        }
        // Every request takes the lock and queries, one at a time for each key.
        timeKind("strategy = 'counter'", 1000);
    }

private:
    RedisAddress addressOfRedis() {
        return m_servers.deploy({}, [](const Message&) {}, {})->cache().address;
    }

    void timeKind(const char* kind, int lowerRate) {
        fmt::print("{:<28}", kind);
        for (const int rate : {lowerRate, 10 * lowerRate}) {
            const Metrics metrics = storm(fmt::format(R"(
                duration = "1500ms"
                traffic.rate = {}
                traffic.keys = 100
                traffic.writes = 20
                app.threads = 5000
                database.query_time = "5ms"
                database.pool = 50
                cache.ttl = "500ms"
                cache.jitter = "500ms"
                {})",
                                                      rate, kind));
            fmt::print("  {:>7}/s, lag p99 {:5.2f} ms, {} errors",
                       formatNumber(metrics[Metric::Throughput]), metrics[Metric::LagP99Ms],
                       metrics[Metric::Failed] + metrics[Metric::Degraded]);
        }
        fmt::print("\n");
    }

    Metrics storm(const std::string& toml) {
        Run run(parseScenario(toml, "bench"));
        Storm(run, m_servers).wait();
        return run.variants().front().metrics();
    }

    /// GETs a second of the hot key's value.
    double redisBenchmark(std::vector<std::string> options) {
        const Cached value{Cached::State::Row, 1};
        call(Command::of("SET", "product:1", encodeValue(KeyId::Hot, value), "EX", "3600"));
        options.insert(options.end(),
                       {"-p", port(), "-a", m_address.password, "--csv", "GET", "product:1"});
        const std::string row = lastLineOf(findProgram({"redis-benchmark"}).value(), options);
        return std::stod(row.substr(row.find(",\"") + 2));
    }

    std::string lastLineOf(const std::filesystem::path& program,
                           std::vector<std::string> arguments) {
        const Sandbox sandbox;
        const auto process = sandbox.start({.program = program,
                                            .arguments = arguments,
                                            .output = "output",
                                            .variables = {"REDISCLI_AUTH=" + m_address.password}});
        while (!process->ending()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        std::ifstream output(sandbox.folder() / "output");
        std::string last;
        for (std::string line; std::getline(output, line);) {
            last = line;
        }
        return last;
    }

    Reply call(const Command& command) {
        return RedisSession(m_address, m_address.endpoints[0]).require(command);
    }

    [[nodiscard]] std::string port() const { return std::to_string(m_address.endpoints[0].port); }

    ServerProvider m_servers;
    RedisAddress m_address;
};

} // namespace
} // namespace cachestorm

int main(int argc, char** argv) try {
    using cachestorm::Bench;
    const std::vector<std::string_view> chosen(argv + 1, argv + argc);
    // The first two read the process's peak memory, which the others would raise.
    const std::vector<std::pair<std::string_view, void (Bench::*)()>> all{
        {"hour", &Bench::virtualHour},     {"waiters", &Bench::waiters},
        {"virtual", &Bench::virtualSpeed}, {"races", &Bench::virtualRaces},
        {"agreement", &Bench::agreement},  {"closed", &Bench::closedLoop},
        {"open", &Bench::openLoop},        {"java", &Bench::java},
        {"kinds", &Bench::everyKind}};
    Bench bench;
    for (const auto& [name, measure] : all) {
        if (chosen.empty() || std::ranges::count(chosen, name) > 0) {
            (bench.*measure)();
            std::fflush(stdout);
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
