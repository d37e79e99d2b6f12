#include "core/scenario/assignment.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario.h"
#include "tests/support/refusal.h"
#include "tests/support/temporary_folder.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

std::string refusalOfFile(const std::string& text) {
    return refusalOf([&] { return parseScenario(text, "a.toml").resolve(); });
}

void expectRefusals(const std::vector<std::pair<std::string, std::string>>& filesAndMessages) {
    for (const auto& [file, message] : filesAndMessages) {
        EXPECT_THAT(refusalOfFile(file), testing::HasSubstr(message)) << file.substr(0, 200);
    }
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

TEST(ScenarioFile, VariantsReplaceSettingsAndExpectations) {
    const auto variants = parseScenario(R"(
        cache.ttl = "2s"
        expect = { db_queries = 1, failed = 0 }
        [[variant]]
        name = "own"
        cache.ttl = "3s"
        expect.db_queries = "<= 3"
        [[variant]]
        [[variant]]
    )",
                                        "a.toml")
                              .resolve();
    ASSERT_EQ(variants.size(), 3U);
    EXPECT_EQ(variants[0].settings.cache.ttl, 3s);
    EXPECT_THAT(variants[0].expectations,
                testing::UnorderedElementsAre(Expectation::parse(Metric::Failed, "0"),
                                              Expectation::parse(Metric::DbQueries, "<= 3")));
    EXPECT_EQ(variants[1].settings.cache.ttl, 2s);
    EXPECT_EQ(variants[1].name, "mutex");
    EXPECT_EQ(variants[2].name, "mutex 2");
}

TEST(ScenarioFile, EventsOfOneTimeKeepTheOrderOfTheFile) {
    const std::string shared = "[[event]]\nat = '1s'\ndo = 'write'\n";
    const std::string own =
        "[[variant]]\nevent = [{ at = '1s', do = 'expire' }, { do = 'hang' }]\n";
    const auto actionsOf = [](const std::string& text) {
        const auto variants = parseScenario(toToml(parseScenario(text, "")), "").resolve();
        std::vector<EventKind> actions;
        for (const Event& event : variants[0].events) {
            actions.push_back(event.kind);
        }
        return actions;
    };
    EXPECT_EQ(actionsOf(shared + own),
              (std::vector{EventKind::Hang, EventKind::Write, EventKind::Expire}));
    EXPECT_EQ(actionsOf(own + shared),
              (std::vector{EventKind::Hang, EventKind::Expire, EventKind::Write}));
}

TEST(ScenarioFile, ReadsTheSameHoweverItWasSaved) {
    TemporaryFolder folder;
    const Scenario clean = parseScenario(
        "name = '秒杀'\nstrategy = 'logical'\ntraffic.rate = 5.0\nlock.lease = '200ms'", "");
    EXPECT_EQ(loadScenario(folder.write("秒杀.toml", "\xEF\xBB\xBFStrategy = \"Logical\"\r\n"
                                                     "\"traffic.rate\" = 5\r\n"
                                                     "[Lock]\r\nlease = \"0.2 s\"\r\n")),
              clean);
    EXPECT_THAT(refusalOf([&] { loadScenario(folder.path()); }), testing::HasSubstr("Cannot read"));
    EXPECT_THAT(refusalOf([&] { loadScenario(folder.path() / "no.toml"); }),
                testing::HasSubstr("Cannot read"));
}

TEST(ScenarioFile, SetEverywhereOverrulesVariants) {
    Scenario scenario = parseScenario("[[variant]]\nlock.wait = '1s'", "");
    scenario.setEverywhere("lock.wait", Duration(2s));
    EXPECT_EQ(scenario.resolve()[0].settings.lock.wait, 2s);
}

TEST(ScenarioFile, MistakesGiveTheLineAndTheNearestName) {
    expectRefusals({
        {"\n\nlock.leese = '1s'",
         R"(a.toml:3: There is no setting "lock.leese". Did you mean "lock.lease"?)"},
        {"lease = '1s'", R"(Did you mean "lock.lease"?)"},
        {"[[variants]]", R"(Did you mean "variant"?)"},
        {"[variant]", "[[variant]], in double brackets"},
        {"[cache]\nttl = 200", "a.toml:2: cache.ttl: 200 needs a unit"},
        {"\ncache.ttl = 200ms", "a.toml:2: This is not valid TOML"},
        {"app.merge = 3", "app.merge: \"3\" is neither true nor false"},
        {"app.nodes = [1]", "app.nodes takes one value"},
        {"seed = 1\nSeed = 2", "a.toml:2: seed is given twice"},
        {"expect.db_querys = 1", R"(Did you mean "db_queries"?)"},
        {"[[variant]]\nseed = 2", "a.toml:2: seed is the same for all variants"},
        {"redis.url = 'redis://somewhere'", "There is no setting"},
        {"name = '\xC3\xEB\xC9\xB1'", "not UTF-8"},
        {std::string("\xFF\xFEn\0a\0", 6), "not UTF-8"},
    });
}

TEST(ScenarioFile, QuotesAreSuggestedOnlyWhereTheyAreMissing) {
    for (const char* text :
         {"cache.ttl = 200ms", "\r\nstrategy = mutex # why\r\n", "strategy = none",
          "cache.ttl = “2s”", "cache.ttl = \"2s”", "traffic.absent = 50%", "traffic.rate = 10k",
          "expect.max_ms = <= 3", "\xEF\xBB\xBFname=秒杀",
          "variant = [{ name = '秒杀秒杀秒杀秒杀', lock.lease = 1s, seed = 2 }]"}) {
        EXPECT_THAT(refusalOfFile(text), testing::HasSubstr("straight quotes")) << text;
    }
    for (const char* text :
         {"seed = 1\nseed = 2", "cache.ttl = '1s'\ncache.ttl = '2s'", "[[variant]",
          "seed =", "seed 1", "traffic.rate = 1,000", "lock = { retries = 1 watchdog = true }",
          "lock = { retries = 1", "[lock]\n[lock]", "expect.max_ms = '<= 3' x"}) {
        EXPECT_THAT(refusalOfFile(text), testing::AllOf(testing::HasSubstr("not valid TOML"),
                                                        testing::Not(testing::HasSubstr("quotes"))))
            << text;
    }
}

TEST(ScenarioFile, EventsTakeOnlyTheirOwnKeys) {
    expectRefusals({
        {"[[event]]\nat = '1s'", R"("event" needs "do")"},
        {"[[event]]\ndo = 'crush'",
         R"(a.toml:2: There is no event "crush". Did you mean "crash"?)"},
        {"[[event]]\ndo = 'write'\nfor = '1s'", R"(a.toml:3: The event "write" takes no "for")"},
        {"[[event]]\ndo = 'burst'\ncuont = 1", R"(Did you mean "count"?)"},
        {"[[event]]\ndo = 'write'\ncache.ttl = '1s'", "Move it above"},
        {"event = [{ do = 'hang', step = 'lockd' }]", R"(Did you mean "locked"?)"},
        {"event = [{ do = 'set', key = 'cache.ttl' }]", R"("set" needs "to")"},
        {"event = [{ do = 'set', to = 5, key = 'cache.ttl' }]", "needs a unit"},
        {"event = [{ do = 'pause', for = 0 }]", "above zero"},
        {"event = [{ do = 'write', at = '-1s' }]", "must be from 0"},
    });
}

TEST(ScenarioFile, SenselessCombinationsAreRefusedWithTheReason) {
    expectRefusals({
        {"lock.replica_ack = true", "needs replicas"},
        {"redis.topology = 'sentinel'\nlock = { replica_ack = true, kind = 'local' }",
         "replicates"},
        {"event = [{ do = 'cut_replica' }]", "needs replicas"},
        {"strategy = 'none'\ncache.guard = 'token'", "needs a lock"},
        {"strategy = 'counter'\ncache.guard = 'version'", "nothing to guard"},
        {"[[variant]]\nevent = [{ do = 'crash', step = 'lock_set' }]", "would never fire"},
        {"event = [{ do = 'crash', node = 5 }]", "no node 5"},
        {"event = [{ do = 'set', key = 'app.nodes', to = 2 }]", "cannot change during a run"},
        {"event = [{ do = 'set', key = 'traffic.users', to = 2 }]", "to or from 0"},
        {"event = [{ do = 'kill_redis', count = 2 }]", "redlock"},
        {"event = [{ do = 'burst', at = '10s' }]", "would never arrive"},
        {"variant = [{ name = 'a' }, { name = 'a' }]", "Two variants"},
    });
}

TEST(ScenarioFile, WhatOneVariantDoesNotUseIsFine) {
    EXPECT_EQ(refusalOfFile(R"(
        lock = { lease = "1s", acquire = "two_step" }
        event = [{ step = "lock_set", do = "crash" }]
        variant = [{ strategy = "none" }, { lock.kind = "redisson" }, {}]
    )"),
              "(accepted)");
}

TEST(ScenarioFile, PastALimitIsRefused) {
    expectRefusals({
        {std::string(limits::fileBytes + 1, '\n'), "at most 1,048,576 bytes"},
        {repeated("[[variant]]\n", limits::variants + 1), "at most 16 variants"},
        {repeated("[[event]]\ndo = 'write'\n", limits::events + 1), "at most 10,000 events"},
        {"event = [{ do = 'burst', count = 1000001 }]", "from 1 to 1,000,000"},
        {repeated("a.", limits::dotsInFile) + "a = 1", "There is no setting"},
        {repeated("a.", 400'000) + "a = 1", "dots"},
        {"a = " + std::string(100'000, '['), "not valid TOML"},
    });
}

TEST(ExpectedFindings, AVariantReplacesTheSharedOneForTheSameKind) {
    Scenario scenario = parseScenario(R"(
        expect = { no_findings = ["overlap", "deadlock"], requests = 1 }
        variant = [{ expect.findings = ["deadlock"] }])",
                                      "test");
    const auto texts = [&] {
        std::vector<std::string> all;
        const Variant variant = scenario.resolve().front();
        all.reserve(variant.expectations.size());
        for (const Expectation& each : variant.expectations) {
            all.push_back(each.key() + " " + each.text());
        }
        return all;
    };
    EXPECT_THAT(texts(),
                testing::ElementsAre("no_findings overlap", "requests 1", "findings deadlock"));
    EXPECT_EQ(parseScenario(toToml(scenario), "test"), scenario);

    applyAssignment(scenario, "expect.findings=overlap, stampede");
    EXPECT_THAT(texts(), testing::ElementsAre("no_findings deadlock", "requests 1",
                                              "findings overlap", "findings stampede"));
    EXPECT_THROW(applyAssignment(scenario, "expect.findings=overlaps"), Error);
    EXPECT_THROW(
        parseScenario(R"(expect = { findings = ["overlap"], no_findings = ["overlap"] })", "test"),
        Error);
}

} // namespace
} // namespace cachestorm
