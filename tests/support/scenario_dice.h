#pragma once

#include "core/scenario/scenario.h"

#include <fmt/format.h>

#include <random>
#include <tuple>

namespace cachestorm {

/// Writes scenarios from a seed. They are short and crowded, so that everything races.
class ScenarioDice {
public:
    explicit ScenarioDice(int seed) : m_engine(seed) {}

    /// Four variants. `broken` adds faults, short leases and unsound locks.
    std::string scenario(bool broken) {
        std::string toml = fmt::format("duration = '250ms'\nseed = {}\n", m_engine() % 1000);
        for (int count = 0; count < 4;) {
            const std::string candidate = variant(count, broken);
            try {
                std::ignore = parseScenario(toml + candidate, "test").resolve();
                toml += candidate;
                ++count;
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): senseless, so drawn again
            }
        }
        return toml;
    }

    const char* oneOf(const std::vector<const char*>& choices) {
        return choices[m_engine() % choices.size()];
    }

private:
    using Choices = std::vector<std::pair<const char*, std::vector<const char*>>>;

    std::string lines(const Choices& choices) {
        std::string toml;
        for (const auto& [key, values] : choices) {
            toml += fmt::format("{} = {}\n", key, oneOf(values));
        }
        return toml;
    }

    std::string variant(int number, bool broken) {
        std::string toml = fmt::format("[[variant]]\nname = 'v{}'\n", number);
        toml += lines({
            {"strategy",
             {"'none'", "'mutex'", "'mutex'", "'logical'", "'logical'", "'refresh'", "'xfetch'",
              "'counter'"}},
            {"traffic.rate", {"100", "1000"}},
            {"traffic.users", {"0", "0", "0", "20"}},
            {"traffic.think", {"'5ms'", "'0ms..10ms'"}},
            {"traffic.keys", {"1", "1", "5"}},
            {"traffic.absent", {"0", "0.3"}},
            {"traffic.writes", {"0", "30"}},
            {"traffic.timeout", {"'80ms'", "'300ms'"}},
            {"traffic.retries", {"0", "0", "2"}},
            {"app.overhead", {"0", "0", "'0ms..1ms'"}},
            {"database.overload", {"'queue'", "'thrash'"}},
            {"database.replica_lag", {"0", "0", "'20ms'"}},
            {"cache.on_write",
             {"'invalidate'", "'double_delete'", "'delete_first'", "'update'", "'binlog'"}},
            {"cache.delete_delay", {"'30ms'"}},
            {"cache.local_ttl", {"0", "0", "'15ms'"}},
            {"cache.local_sync", {"'none'", "'broadcast'"}},
            {"app.nodes", {"1", "3"}},
            {"app.threads", {"3", "200"}},
            {"app.queue", {"0", "50"}},
            {"app.rebuild_threads", {"1", "10"}},
            {"app.rebuild_queue", {"0", "5"}},
            {"app.merge", {"false", "true"}},
            {"app.nested", {"false", "false", "true"}},
            {"app.redis_latency", {"0", "'0ms..3ms'"}},
            {"database.query_time", {"'1ms'", "'5ms..60ms'"}},
            {"database.pool", {"1", "10"}},
            {"database.capacity", {"0", "2"}},
            {"database.timeout", {"0", "'30ms'"}},
            {"cache.ttl", {"'10ms'", "'70ms'"}},
            {"cache.start", {"'warm'", "'cold'", "'expired'", "'steady'"}},
            {"cache.on_cold", {"'load'", "'async'"}},
            {"cache.null_ttl", {"0", "'20ms'"}},
            {"cache.error_ttl", {"0", "'20ms'"}},
            {"cache.guard", {"'none'", "'token'", "'version'"}},
            {"lock.kind",
             {"'string'", "'string'", "'redisson'", "'redisson'", "'local'", "'redlock'"}},
            {"lock.wait", {"0", "'60ms'"}},
            {"lock.retry", {"'1ms'", "'5ms..20ms'"}},
            {"lock.on_timeout", {"'degrade'", "'database'"}},
            {"lock.scope", {"'key'", "'global'"}},
            {"lock.covers_fill", {"true", "false"}},
            {"limiter.rate", {"0", "0", "10"}},
            {"breaker.enabled", {"false", "true"}},
        });
        if (broken) {
            toml += lines({
                {"lock.lease", {"'15ms'", "'100ms'"}},
                {"lock.watchdog", {"true", "false"}},
                {"lock.acquire", {"'atomic'", "'two_step'", "'no_ttl'"}},
                {"lock.release", {"'lua'", "'get_del'", "'del'"}},
                {"lock.release_on_error", {"true", "false"}},
                {"lock.losers_unlock", {"false", "false", "true"}},
                {"lock.handoff", {"true", "false"}},
                {"app.redis_timeout", {"'20ms'", "'3s'"}},
                {"app.on_redis_error", {"'database'", "'fail'"}},
            });
            for (int events = 0; events < 5; ++events) {
                toml += event();
            }
        }
        return toml;
    }

    std::string event() {
        std::string toml = fmt::format("[[variant.event]]\nat = '{}ms'\n", m_engine() % 200);
        toml += oneOf({"", "", "", "step = 'missed'\n", "step = 'locked'\n", "step = 'loaded'\n",
                       "step = 'filled'\n", "step = 'unlocked'\n", "step = 'committed'\n"});
        if (m_engine() % 4 == 0) {
            return toml +
                   oneOf({"do = 'write'\n", "do = 'expire'\n", "do = 'drop'\nwhat = 'reply'\n",
                          "do = 'burst'\ncount = 50\n", "do = 'evict'\nwhat = 'lock'\n",
                          "do = 'evict'\nwhat = 'value'\n"});
        }
        toml +=
            oneOf({"do = 'crash'\n", "do = 'crash'\n", "do = 'pause'\n", "do = 'hang'\n",
                   "do = 'partition'\n", "do = 'fail_db'\n", "do = 'drop'\nwhat = 'notification'\n",
                   "do = 'set'\nkey = 'traffic.rate'\nto = 2000\nover = '40ms'\n",
                   "do = 'kill_redis'\n", "do = 'kill_redis'\ncount = 3\n",
                   "do = 'skew'\nto = '1s'\n", "do = 'set'\nkey = 'database.pool'\nto = 2\n",
                   "do = 'set'\nkey = 'app.threads'\nto = 1\n"});
        return toml + oneOf({"", "for = '5ms'\n", "for = '60ms'\n"});
    }

    std::mt19937 m_engine;
};

} // namespace cachestorm
