#include "ui/inspector/listing.h"

#include "core/node/known_script.h"
#include "core/scenario/scenario.h"
#include "tests/support/temporary_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <set>

namespace cachestorm {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Settings listedSettings(const std::string& toml) {
    return parseScenario(toml, "test").resolve().front().settings;
}

std::string javaFor(const std::string& toml) {
    return Listing(listedSettings(toml)).code().toStdString();
}

/// The line lit for the last of the rows.
std::string litFor(const std::string& toml, const Trace& trace) {
    const Listing listing(listedSettings(toml));
    const auto line = listing.lineOf(trace, trace.rows.size() - 1);
    return line ? listing.code().split('\n').at(*line).trimmed().toStdString() : "nothing";
}

TraceRow rowOf(Step step, std::string command = {}, std::string reply = {}) {
    const RowResult result = reply.starts_with('{') ? RowResult::Value : RowResult::Other;
    return {
        .step = step, .command = std::move(command), .reply = std::move(reply), .result = result};
}

/// Seeded mixes of every choice that a listing depends on, less those that a scenario refuses.
std::vector<Settings> broadSettings() {
    const std::vector<std::string> either{"true", "false"};
    const std::map<std::string, std::vector<std::string>> choices{
        {"strategy",
         {"none", "mutex", "mutex", "logical", "logical", "logical", "refresh", "xfetch",
          "counter"}},
        {"app.merge", either},
        {"app.nested", either},
        {"app.on_redis_error", {"database", "fail"}},
        {"cache.ttl", {"5s", "750ms", "24h"}},
        {"cache.jitter", {"0", "1s"}},
        {"cache.on_cold", {"load", "not_found", "async"}},
        {"cache.null_ttl", {"0", "2s"}},
        {"cache.error_ttl", {"0", "500ms"}},
        {"cache.bloom", {"0", "0.01"}},
        {"cache.beta", {"1", "2.5"}},
        {"cache.guard", {"none", "token", "version"}},
        {"cache.on_write",
         {"invalidate", "none", "double_delete", "delete_first", "update", "binlog"}},
        {"cache.delete_delay", {"5ms"}},
        {"cache.local_ttl", {"0", "0", "1s"}},
        {"cache.local_sync", {"none", "broadcast"}},
        {"database.replica_lag", {"0", "200ms"}},
        {"traffic.retries", {"0", "0", "2"}},
        {"traffic.retry_delay", {"0", "1ms..5ms"}},
        {"lock.losers_unlock", {"false", "false", "true"}},
        {"lock.kind", {"local", "string", "string", "redisson", "redisson", "redlock"}},
        {"lock.acquire", {"atomic", "two_step", "no_ttl"}},
        {"lock.release", {"lua", "get_del", "del"}},
        {"lock.watchdog", either},
        {"lock.wait", {"0", "30ms", "30ms"}},
        {"lock.retry", {"5ms", "1ms..9ms"}},
        {"lock.retries", {"0", "5"}},
        {"lock.on_timeout", {"degrade", "database"}},
        {"lock.double_check", either},
        {"lock.covers_fill", either},
        {"lock.release_on_error", either},
        {"lock.handoff", either},
        {"lock.scope", {"key", "global"}},
        {"lock.replica_ack", {"false", "false", "true"}},
        {"limiter.rate", {"0", "100"}},
        {"limiter.kind", {"lua", "two_step", "local"}},
        {"breaker.enabled", either},
        {"redis.topology", {"single", "sentinel"}},
    };
    std::mt19937 random(1);
    std::vector<Settings> all{Settings{}};
    while (all.size() < 600) {
        Scenario scenario;
        for (const auto& [name, texts] : choices) {
            scenario.setEverywhere(name, settingNamed(name).parse(texts[random() % texts.size()]));
        }
        try {
            all.push_back(scenario.resolve().front().settings);
        } catch (const Error&) {
            continue;
        }
    }
    return all;
}

TEST(ListingTest, WritesOutABroadSetForTheConformanceBuild) {
    const TemporaryFolder scratch;
    const char* wanted = std::getenv("CACHESTORM_LISTINGS");
    const std::filesystem::path folder = wanted != nullptr ? wanted : scratch.path();
    std::set<std::string> distinct;
    for (const Settings& settings : broadSettings()) {
        const std::string code = Listing(settings).code().toStdString();
        ASSERT_THAT(code, AllOf(Not(HasSubstr("#")), Not(HasSubstr("${")), Not(HasSubstr("//@"))));
        ASSERT_EQ(std::ranges::count(code, '{'), std::ranges::count(code, '}')) << code;
        ASSERT_THAT(code, AllOf(Not(HasSubstr(".getToken()")), Not(HasSubstr("pool.submit"))));
        if (distinct.insert(code).second) {
            std::ofstream(folder / fmt::format("Listing{}.txt", distinct.size())) << code;
        }
    }
    EXPECT_GT(distinct.size(), 500);
}

TEST(ListingTest, TheDefaultTellsItsLogicBeforeItsHelpers) {
    const std::string code = javaFor("");
    EXPECT_LT(std::ranges::count(code.substr(0, code.find("void update(")), '\n'), 30);
    EXPECT_LT(std::ranges::count(code, '\n'), 110);
}

TEST(ListingTest, ShowsTheScriptsThatItUsesAsTheEngineSendsThem) {
    const Listing listing(listedSettings("lock.watchdog = false"));
    std::string lua;
    for (const ListingLine& line : listing.lines()) {
        lua += line.lua ? '\n' + line.code.mid(4).toStdString() : "";
    }
    const auto unlock = std::ranges::find(KnownScript::all(), "unlock", &Script::name);
    ASSERT_NE(unlock, KnownScript::all().end());
    EXPECT_EQ(lua, (*unlock)->source);
    EXPECT_EQ(listing.code().count('\n') + 1, std::ssize(listing.lines()));
    EXPECT_THAT(javaFor("strategy = 'none'"), Not(HasSubstr("RedisScript")));
}

TEST(ListingTest, CarriesTheVariantsNumbers) {
    EXPECT_THAT(
        javaFor("cache.ttl = '2s'\n"
                "lock = { lease = '600ms', wait = '1.5s', retry = '10ms..80ms', retries = 7 }"),
        AllOf(HasSubstr("p, ofSeconds(2))"), HasSubstr("token, ofMillis(600))"),
              HasSubstr("now() + 1500;"), HasSubstr("sleep(random(10, 80))"), HasSubstr("i == 7"),
              HasSubstr("watchdog.every(200,")));
    EXPECT_THAT(javaFor("lock.retry = { p50 = '20ms', p99 = '300ms' }"),
                HasSubstr("sleep(logNormal(20, 300))"));
}

TEST(ListingTest, RedissonGetsALeaseTimeOnlyWithoutTheWatchdog) {
    EXPECT_THAT(javaFor("lock = { kind = 'redisson', lease = '30s' }"),
                AllOf(HasSubstr("tryLock(3000, MILLISECONDS)"),
                      HasSubstr("setLockWatchdogTimeout(30000)")));
    EXPECT_THAT(javaFor("lock = { kind = 'redisson', lease = '30s', watchdog = false }"),
                AllOf(HasSubstr("tryLock(3000, 30000, MILLISECONDS)"),
                      Not(HasSubstr("setLockWatchdogTimeout"))));
}

TEST(ListingTest, ShowsEachMistakeAsItIsWritten) {
    EXPECT_THAT(javaFor("lock.release_on_error = false"), Not(HasSubstr("finally {")));
    EXPECT_THAT(javaFor("lock.acquire = 'no_ttl'"), Not(HasSubstr("watchdog")));
    EXPECT_THAT(javaFor("lock.release = 'del'"), Not(HasSubstr("DEL_IF_MINE")));
    const std::string uncovered = javaFor("lock.covers_fill = false");
    EXPECT_LT(uncovered.find("unlock(lock, token);"), uncovered.find("fill(id, p);"));
    const std::string covered = javaFor("");
    EXPECT_GT(covered.find("unlock(lock, token);"), covered.find("fill(id, p);"));

    const std::string logical = "strategy = 'logical'\nlock.kind = 'redisson'\n";
    EXPECT_THAT(javaFor(logical), HasSubstr("lock.unlockAsync(owner)"));
    EXPECT_THAT(javaFor(logical + "lock.handoff = false"), Not(HasSubstr("unlockAsync")));
}

TEST(ListingTest, AWriteCommitsAndInvalidatesInTheOrderThatIsSet) {
    const auto writeFor = [](const std::string& onWrite) {
        const QString code = QString::fromStdString(javaFor("cache.on_write = '" + onWrite + "'"));
        return code.section("void update(Product p) {", 1)
            .section('}', 0, 0)
            .simplified()
            .toStdString();
    };
    EXPECT_EQ(writeFor("invalidate"), "db.save(p); invalidate(p.id);");
    EXPECT_EQ(writeFor("delete_first"), "invalidate(p.id); db.save(p);");
    EXPECT_EQ(writeFor("update"), "db.save(p); fill(p.id, p);");
    EXPECT_EQ(writeFor("binlog"), "db.save(p);");
    EXPECT_EQ(writeFor("none"), "db.save(p);");
    EXPECT_THAT(writeFor("double_delete"),
                testing::EndsWith("timer.schedule(again, 500, MILLISECONDS);"));
}

TEST(ListingTest, AnAnswerLightsTheReturnThatGaveIt) {
    const TraceRow miss = rowOf(Step::ReadCache, "GET product:1", "nil");
    const TraceRow tried = rowOf(Step::TryLock);
    const TraceRow answer = rowOf(Step::Answer);
    EXPECT_EQ(litFor("", {{.outcome = Outcome::Degraded}, {miss, tried, answer}}),
              "if (now() >= deadline) throw new BusyException();");
    EXPECT_EQ(litFor("", {{.outcome = Outcome::Served, .held = true},
                          {miss, tried, rowOf(Step::DoubleCheck), rowOf(Step::Unlock), answer}}),
              "if (p != null) return p;");
    EXPECT_EQ(litFor("", {{.outcome = Outcome::Served, .held = true},
                          {miss, tried, rowOf(Step::Fill), rowOf(Step::Unlock), answer}}),
              "return p;");
    EXPECT_EQ(litFor("", {{.outcome = Outcome::Failed, .held = true},
                          {miss, tried, rowOf(Step::Query), rowOf(Step::Unlock), answer}}),
              "p = db.findById(id);");
}

TEST(ListingTest, LogicalExpiryTellsAnOldValueFromNone) {
    const std::string toml = "strategy = 'logical'";
    EXPECT_EQ(litFor(toml, {{}, {rowOf(Step::ReadCache, "GET", "{}"), rowOf(Step::TryLock)}}),
              "if (!tryLock(lock, token)) return;");
    EXPECT_EQ(litFor(toml, {{}, {rowOf(Step::ReadCache, "GET", "nil"), rowOf(Step::TryLock)}}),
              "while (!tryLock(lock, token)) {");
}

TEST(ListingTest, AStepThatTheSettingsLackLightsNothing) {
    EXPECT_EQ(litFor("strategy = 'none'", {{}, {rowOf(Step::Renew)}}), "nothing");
}

} // namespace
} // namespace cachestorm
