#include "core/database/mysql_session.h"
#include "core/servers/private/private_mariadb.h"
#include "core/servers/private/user_process.h"
#include "core/servers/system.h"
#include "core/service/service_check.h"
#include "core/service/service_storm.h"
#include "tests/support/file_contents.h"
#include "tests/support/processes.h"
#include "tests/support/refusal.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Debian's own Python, which has its packages.
constexpr const char* python = "/usr/bin/python3";

struct Program : testing::Test {
    Service serviceOf(const std::string& command, const std::string& more = "") {
        return loadService(folder.write(
            "shop.toml",
            fmt::format("command = [{}]\nread = 'http://127.0.0.1:{{port}}/product/{{id}}'\n{}",
                        command, more)));
    }

    Service shop(const std::string& options = "", const std::string& more = "") {
        return serviceOf(fmt::format("'{}', '{}/tests/support/shop.py', '--port={{port}}', "
                                     "'--redis-port={{redis_port}}', '--counters=counters', "
                                     "'--query-time=0.02', {}",
                                     python, SOURCE_DIR, options),
                         more);
    }

    Service shopOn(const PrivateMariadb& database, const std::string& options) {
        const MysqlAddress& address = database.address();
        MysqlSession admin(address);
        admin.run("CREATE OR REPLACE TABLE product AS SELECT 1 AS id, 1 AS version");
        return shop("'--database-port={database_port}', " + options,
                    fmt::format("database = '{}'\nversion = '/data/version'\n"
                                "write = 'http://127.0.0.1:{{port}}/product/{{id}}'\n"
                                "env = {{DB_USER = '{}', DB_PASSWORD = '{}', DB_NAME = '{}'}}",
                                address.endpoint.text(), address.user, address.password,
                                address.database));
    }

    const Analysis& storm(const std::string& scenario, const Service& service) {
        const ServicePlan plan = planServiceStorm(parseScenario(scenario, "test"), {service});
        run.emplace(plan.scenario);
        startServiceStorm(*run, plan, servers)->wait();
        return run->variants().front();
    }

    ProbeResult probe(Probe which, const Service& service) {
        const ServiceCheck check(service, servers, {which});
        EXPECT_TRUE(eventually([&] { return check.poll().ended; }));
        if (const auto failure = check.poll().failure) {
            throw Error(*failure);
        }
        return check.poll().report.probes.at(0);
    }

    double counted(const std::string& what) {
        std::ifstream counters(folder.path() / "counters");
        return static_cast<double>(
            std::count(std::istream_iterator<std::string>(counters), {}, what));
    }

    static std::string textOf(const ProbeResult& result) {
        std::string text = nameOf(result.verdict) + ": " + result.summary.text();
        for (const Finding& finding : result.findings) {
            text += fmt::format("\n{}: {}", nameOf(finding.kind), finding.text());
        }
        return text;
    }

    TemporaryFolder folder;
    ServerProvider servers;
    std::optional<cachestorm::Run> run;
};

TEST_F(Program, AStormAgreesWithItsOwnCountersAndKeepsNoSecret) {
    const Analysis& analysis = storm(R"(
        duration = "400ms"
        traffic = { rate = 100, keys = 3, arrivals = "even" }
        app.nodes = 2
        cache.start = "cold"
    )",
                                     shop("'--lease=0.45', '--query-time=0.22'",
                                          "headers.Authorization = 'not-for-recordings'"));
    const Metrics metrics = analysis.metrics();
    EXPECT_EQ(metrics[Metric::Served], 40);
    EXPECT_EQ(metrics[Metric::DbQueries], counted("query"));
    EXPECT_EQ(metrics[Metric::LockAcquired], counted("grant"));
    EXPECT_EQ(metrics[Metric::LockRenewals], counted("renewal"));
    EXPECT_GE(counted("renewal"), 3);
    EXPECT_FALSE(metrics.observed(Metric::ThreadsPeak));

    saveRecording(run->recording(), folder.path() / "run.storm");
    EXPECT_THAT(contentsOf(folder.path() / "run.storm"),
                testing::Not(HasSubstr("not-for-recordings")));
    EXPECT_THAT(toJson(cachestorm::Run(openRecording(folder.path() / "run.storm"))),
                AllOf(HasSubstr("lock:product:{id}"), testing::Eq(toJson(*run))));
}

TEST_F(Program, ACrashAtAStepComesBeforeTheNextCommand) {
    const Analysis& analysis = storm(R"(
        duration = "200ms"
        traffic = { rate = 50, timeout = "200ms" }
        app.nodes = 2
        cache.start = "cold"
        event = [{ at = "0s", do = "crash", step = "lock_set" }]
    )",
                                     shop("'--flaw=two_step'"));
    EXPECT_EQ(analysis.metrics()[Metric::Served], 0);
    const auto deadlock =
        std::ranges::find(analysis.findings(), FindingKind::Deadlock, &Finding::kind);
    ASSERT_NE(deadlock, analysis.findings().end());
    EXPECT_EQ(deadlock->cause, Cause::NoLockTtl);
    EXPECT_THAT(deadlock->fixes, testing::IsEmpty());
}

TEST_F(Program, ProbesFindFlawsAndNameTheProgramsCommands) {
    EXPECT_THAT(textOf(probe(Probe::Pause, shop("'--flaw=plain_del'"))),
                AllOf(HasSubstr("broke: "), HasSubstr("wrong_delete"), HasSubstr("plain DEL")));
    EXPECT_THAT(textOf(probe(Probe::Pause, shop())), HasSubstr("held: "));
    EXPECT_THAT(textOf(probe(Probe::Crash, shop("'--flaw=local_lock'"))),
                HasSubstr("not_tried: The program took no lock"));
}

TEST_F(Program, ItsDatabaseCanBeHeldUp) {
    const PrivateMariadb database({});
    EXPECT_THAT(
        textOf(probe(Probe::SlowLoad, shopOn(database, "'--flaw=short_lease', '--lease=0.3'"))),
        AllOf(HasSubstr("broke: "), HasSubstr("overlap"), HasSubstr("never renews")));
    const Analysis& analysis = storm(R"(
        duration = "300ms"
        traffic = { rate = 50 }
        app.nodes = 1
        cache.start = "cold"
        event = [{ at = "0s", do = "write", step = "loaded" }]
    )",
                                     shopOn(database, "'--flaw=late_fill'"));
    EXPECT_EQ(analysis.metrics()[Metric::DbQueries], counted("query") - 2);
    EXPECT_GT(analysis.metrics()[Metric::StaleReads], 0);
}

TEST_F(Program, OneThatCannotBeUsedGetsTheReasonAndItsOutput) {
    const auto failureOn = [&](const std::string& command, const std::string& more = "") {
        return refusalOf([&] { storm("app.nodes = 1", serviceOf(command, more)); });
    };
    EXPECT_THAT(failureOn("'./missing'"), HasSubstr("did not start"));
    EXPECT_THAT(failureOn("'sh', '-c', 'echo no licence >&2; exit 7'"),
                AllOf(HasSubstr("exited (exit status 7)"), HasSubstr("no licence")));
    EXPECT_THAT(failureOn("'sleep', '60'", "start_timeout = '100ms'"), HasSubstr("never answered"));
    std::filesystem::create_directory(folder.path() / "product");
    folder.write("product/1", "{}");
    EXPECT_THAT(
        failureOn(fmt::format("'{}', '-m', 'http.server', '-b', '127.0.0.1', '{{port}}'", python)),
        HasSubstr("does not use the Redis proxy"));
}

TEST_F(Program, NoChildOutlivesItThoughStoppedOrInAnotherGroup) {
    int child = 0;
    {
        UserProcess process({"sh", "-c", "setsid sh -c 'echo $$; exec sleep 60' & wait"}, {},
                            folder.path());
        ASSERT_TRUE(eventually([&] { return !process.lastOutput().empty(); }));
        child = std::stoi(process.lastOutput());
        process.pause();
        EXPECT_TRUE(processRuns(child));
    }
    EXPECT_TRUE(eventually([&] { return !processRuns(child); }));
}

} // namespace
} // namespace cachestorm
