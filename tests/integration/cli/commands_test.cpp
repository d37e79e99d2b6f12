#include "core/servers/provider.h"
#include "tests/integration/cli/program.h"
#include "tests/support/file_contents.h"

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* briefStorm = R"(
    duration = "300ms"
    traffic = { rate = 100, arrivals = "even" }
    database.query_time = "100ms"
    cache.start = "cold"
    variant = [{ name = "互斥", expect.db_queries = 1 }, { name = "bare", strategy = "none" }]
)";

TEST_F(CommandLine, ShowsAListedScenarioAsAFileThatShowsTheSame) {
    ASSERT_EQ(call({"list", "--json"}), 0);
    EXPECT_THAT(printedJson(),
                testing::Contains(nlohmann::json{{"name", "demo"},
                                                 {"title", "One hot key expires, three ways"}}));
    ASSERT_EQ(call({"show", "demo"}), 0);
    const std::string shown = m_out;
    m_folder.write("a.toml", shown);
    ASSERT_EQ(call({"show", "a.toml"}), 0);
    EXPECT_EQ(m_out, shown);
}

TEST_F(CommandLine, PrintsEachVariantAsJava) {
    m_folder.write("a.toml", briefStorm);
    ASSERT_EQ(call({"java", "a.toml", "--json"}), 0) << m_err;
    const nlohmann::json variants = printedJson()["variants"];
    EXPECT_EQ(variants[0]["settings"]["cache.start"], "cold");
    EXPECT_THAT(variants[0]["java"].get<std::string>(), HasSubstr("redis.call('DEL', KEYS[1])"));
    ASSERT_EQ(call({"java", "a.toml", "--lang", "en"}), 0);
    EXPECT_THAT(m_out, HasSubstr("// bare\n\n" + variants[1]["java"].get<std::string>()));
}

TEST_F(CommandLine, AReportRepeatsItsRunAndExportsWithNoDisplay) {
    m_folder.write("a.toml", briefStorm);
    ASSERT_EQ(
        call({"run", "a.toml", "--json", "--set", "traffic.rate=200", "--save", "记录.storm"}), 0)
        << m_err;
    EXPECT_EQ(printedJson()["variants"][0]["metrics"]["requests"], 60);
    const std::string ran = m_out;
    EXPECT_EQ(call({"report", "记录.storm", "--json"}), 0);
    EXPECT_EQ(m_out, ran);

    EXPECT_EQ(call({"report", "记录.storm"}), 0);
    EXPECT_THAT(m_out, testing::ContainsRegex("Requests +60 +60\n"));
    EXPECT_EQ(call({"report", "记录.storm", "-o", "a.html", "-o", "a.png"}), 0) << m_err;
    EXPECT_THAT(contentsOf(m_folder.path() / "a.html"), HasSubstr("互斥"));
    EXPECT_THAT(contentsOf(m_folder.path() / "a.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(CommandLine, AMissedExpectationIsNamedAndFailsTheRun) {
    m_folder.write("a.toml", briefStorm);
    const int status = call({"run", "a.toml", "--set", "expect.db_queries=0"});
    EXPECT_EQ(status, m_out.find("proves nothing") == std::string::npos ? 1 : 4);
    EXPECT_THAT(m_out, HasSubstr("Missed in 互斥: db_queries is 1, expected 0"));
}

TEST_F(CommandLine, BadInputGivesItsCauseAndStatus2) {
    m_folder.write("typo.toml", "\nlock.leese = '1s'");
    m_folder.write("junk.storm", "junk");
    const std::vector<std::pair<QStringList, std::string>> cases{
        {{"run", "typo.toml"}, "typo.toml:2: "},
        {{"run", "dmeo"}, "Did you mean \"demo\"?"},
        {{"run"}, "SCENARIO"},
        {{"run", "demo", "--frobnicate"}, "--frobnicate"},
        {{"run", "demo", "--set", "cache.ttl=200"}, "needs a unit"},
        {{"run", "demo", "--set", "cache.ttl"}, "KEY=VALUE"},
        {{"run", "opening", "--save", "missing/a.storm"}, "Cannot write"},
        {{"run", "opening", "--save", "typo.toml"}, "must end in .storm"},
        {{"report", "junk.storm"}, "junk.storm"},
        {{"list", "--lang", "tlh"}, "en or zh"},
        {{"sweep", "opening", "--vary", "seed=1,2", "-o", "a.doc"}, "must end in"},
        {{"tune", "opening", "--vary", "lock.lease=1s..2s", "--set", "clock=real"}, "too short"},
        {{"slides", "hot-kee", "-o", "a.html"}, "hot-key"},
        {{"slides", "1", "-o", "a.doc"}, "must end in"},
        {{"opening"}, "no display"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_EQ(call(arguments), 2) << message;
        EXPECT_THAT(m_err, HasSubstr(message));
        EXPECT_EQ(m_out, "");
    }
}

TEST_F(CommandLine, AServerThatCannotBeUsedGivesStatus3AndNoPassword) {
    EXPECT_EQ(call({"run", "demo", "--redis-server", "./missing"}), 3);
    EXPECT_THAT(m_err, HasSubstr("missing"));

    ServerProvider servers;
    const QString url =
        QString("redis://me:s3cret@127.0.0.1:%1").arg(servers.consoleAddress(0).endpoints[0].port);
    EXPECT_EQ(call({"run", "demo", "--redis", url}), 3);
    EXPECT_THAT(m_err, Not(HasSubstr("s3cret")));
    for (const QStringList& misplaced :
         {QStringList{"run", url}, QStringList{"run", "demo", url}}) {
        EXPECT_EQ(call(misplaced), 2);
        EXPECT_THAT(m_err, Not(HasSubstr("s3cret")));
    }
}

TEST_F(CommandLine, NoSlipRepeatsAPassword) {
    const QString url = "redis://me:open sesame@127.0.0.1:1";
    const std::vector<std::pair<QStringList, std::string>> cases{
        {{"run", "demo", "--redsi", url}, R"(no option "--redsi". Did you mean "--redis"?)"},
        {{"run", "demo", "--redsi=" + url}, "--redsi"},
        {{"run", "demo", "--Redis", url}, "--Redis"},
        {{"--redsi", url}, "--redsi"},
        {{"run", "demo", "--password", "open sesame"}, "--password"},
        {{"run", "demo", "-psesame"}, "-p"},
        {{"run", "demo", "--redis", "redis://me:open", "sesame@127.0.0.1:1"}, "needs quotes"},
        {{"run", url}, "after --redis"},
        {{"run", "demo", url}, "after --redis"},
        {{"run", "demo", "--set", url}, "after --redis"},
        {{"run", "demo", "--max-commands", url}, "after --redis"},
        {{"run", "demo", "--lang", url}, "after --redis"},
        {{"run", "redis:/me:open sesame@127.0.0.1:1"}, "after --redis"},
        {{"run", "demo", "--redis", url + "x"}, "redis://USER:PASSWORD@HOST"},
        {{"run", "demo", "twice"}, "twice"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_EQ(call(arguments), 2) << message;
        EXPECT_THAT(m_err, testing::AllOf(HasSubstr(message), Not(HasSubstr("open")),
                                          Not(HasSubstr("sesame"))));
    }
}

TEST_F(CommandLine, TuneOutOfTimeIsInconclusive) {
    EXPECT_EQ(call({"tune", "lease-window", "--set", "duration=500ms", "--set", "expect.max_ms=< 1",
                    "--vary", "lock.lease=200ms..2s", "--budget", "1.5sec", "--jobs", "1", "--set",
                    "clock=real"}),
              4)
        << m_err;
    EXPECT_THAT(m_out, HasSubstr("No answer: the budget of 1.5 s ran out"));
}

TEST_F(CommandLine, WithNoDisplayTheDemoRunsInTheTerminal) {
    EXPECT_THAT(call({}), testing::AnyOf(0, 4));
    EXPECT_THAT(m_err, HasSubstr("no display"));
    EXPECT_THAT(m_out, HasSubstr("Logical expiry"));
}

TEST_F(CommandLine, ASweepJudgesEachCell) {
    m_folder.write("a.toml", briefStorm);
    ASSERT_EQ(call({"sweep", "a.toml", "--vary", "strategy=mutex,None", "--repeat", "2", "--json",
                    "-o", "a.csv", "-o", "a.html"}),
              1)
        << m_err;
    const nlohmann::json cells = printedJson()["cells"];
    EXPECT_EQ(cells[0]["passed"], true);
    EXPECT_EQ(cells[1]["passed"], false);
    EXPECT_EQ(cells[1]["settings"]["strategy"], "None");
    EXPECT_THAT(contentsOf(m_folder.path() / "a.csv"), HasSubstr("strategy,variant,passed"));
    EXPECT_THAT(contentsOf(m_folder.path() / "a.html"), HasSubstr("Cells that passed: 1 of 2"));
}

TEST_F(CommandLine, TuneFindsALeaseBetweenTheLoadAndTheLimit) {
    ASSERT_EQ(call({"tune", "lease-window", "--set", "duration=500ms", "--vary",
                    "lock.lease=200ms..2s", "--budget", "30s", "-o", "tuned.toml"}),
              0)
        << m_out << m_err;
    const Duration lease =
        parseScenario(contentsOf(m_folder.path() / "tuned.toml"), "").settingsOf({}).lock.lease;
    EXPECT_GT(lease, std::chrono::milliseconds(450));
    EXPECT_LT(lease, std::chrono::milliseconds(1400));
}

} // namespace
} // namespace cachestorm
