#include "core/service/service_check.h"
#include "tests/support/refusal.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using testing::HasSubstr;

const std::string leastService = "command = ['shop', '{port}']\n"
                                 "read = 'http://127.0.0.1:{port}/product/{id}?full=1'\n";

std::string refusalOfFile(const std::string& toml) {
    return refusalOf([&] { parseService(toml, "shop.toml"); });
}

ServicePlan planOf(const std::string& scenario, const std::string& service = leastService) {
    Service parsed = parseService(service, "shop.toml");
    parsed.name = "shop";
    return planServiceStorm(parseScenario(scenario, "test"), {parsed});
}

TEST(ServiceFile, ReadsEveryField) {
    const Service service = parseService(leastService + R"(
        env = { DB_PORT = "{database_port}", WORKERS = 4 }
        database = "[::1]:3307"
        key = "product:{id}"
        write = "PUT http://localhost:{port}/product/{id}"
        write_body = '{"id": {id}}'
        version = "/data/version"
        headers = { Authorization = "Bearer test" }
        hot_id = 7
        absent_id = "none"
    )",
                                         "shop.toml");
    EXPECT_EQ(service.read.target, "/product/{id}?full=1");
    EXPECT_EQ(service.read.server, (Endpoint{"127.0.0.1", 0}));
    EXPECT_EQ(service.write.value().method, "PUT");
    EXPECT_EQ(service.write.value().body, "{\"id\": {id}}");
    EXPECT_EQ(service.database, (Endpoint{"::1", 3307}));
    EXPECT_EQ(service.env.at("WORKERS"), "4");
    EXPECT_EQ(service.patterns.cache.nameFor("7"), "product:7");
    EXPECT_THAT(service.remoteServers(), testing::IsEmpty());

    const RowIds ids(service, 3, 1);
    EXPECT_EQ(ids.idOf(KeyId{3}), "9");
    EXPECT_EQ(ids.idOf(KeyId{4}), "none");
    EXPECT_EQ(ids.keyOf("8"), KeyId{2});
    EXPECT_EQ(ids.keyOf("10"), std::nullopt);
    EXPECT_EQ(ids.keyOf("08"), std::nullopt);
}

TEST(ServiceFile, SaysWhatIsWrongAndWhere) {
    EXPECT_THAT(refusalOfFile(leastService + "hot_di = 1"),
                testing::AllOf(HasSubstr("shop.toml:3"), HasSubstr("hot_id")));
    for (const auto& [toml, why] : std::map<std::string, std::string>{
             {"", "either \"command\""},
             {"command = 'java -jar shop.jar'", "each argument apart"},
             {"command = ['shop']", "needs \"read\""},
             {"listen = 6379\nread = 'http://127.0.0.1:{port}/{id}'", "own port"},
             {"listen = 6379\nread = 'https://127.0.0.1/{id}'", "no https"},
             {"listen = 6379\nread = 'http://127.0.0.1/a b/{id}'", "Write an address"},
             {leastService + "listen = 6379", "either \"command\""},
             {leastService + "headers = { A = \"b\\r\\nC: d\" }", "one line"},
             {leastService + "env = { A = '{database_port}' }", "Add \"database\""},
             {leastService + "version = 'data.version'", "JSON pointer"},
             {leastService + "hot_id = '../admin'", "only letters"}}) {
        EXPECT_THAT(refusalOfFile(toml), HasSubstr(why)) << toml;
    }
    EXPECT_THAT(refusalOfFile(leastService + "database = 'root:secret@127.0.0.1'"),
                testing::AllOf(HasSubstr("logs in by itself"), testing::Not(HasSubstr("secret"))));
}

TEST(ServicePlan, RefusesWhatCannotBeRealOrSeen) {
    for (const auto& [scenario, why] : std::map<std::string, std::string>{
             {"event = [{at = '1s', do = 'hang'}]", "One thread"},
             {"event = [{at = '1s', do = 'fail_db'}]", "needs \"database\""},
             {"event = [{at = '1s', do = 'pause', step = 'loaded'}]", "needs \"database\""},
             {"event = [{at = '1s', do = 'write'}]", "needs \"write\""},
             {"event = [{at = '1s', do = 'set', key = 'cache.ttl', to = '1s'}]", "own code"},
             {"clock = 'virtual'", "real time"},
             {"expect.threads_peak = 1", "threads_peak cannot be observed"},
             {"expect.stale_reads = 0", "stale_reads cannot be observed"},
             {"expect.no_findings = ['stale_window']", "stale_window cannot be observed"},
             {"expect.db_queries = 1", "(accepted)"}}) {
        const std::string& toml = scenario;
        EXPECT_THAT(refusalOf([&] { planOf(toml); }), HasSubstr(why)) << scenario;
    }
    EXPECT_THAT(refusalOf([] {
                    planOf("event = [{at = '1s', do = 'crash'}]",
                           "listen = 6379\nread = 'http://127.0.0.1:8080/{id}'");
                }),
                HasSubstr("only processes that it started"));
}

TEST(ServicePlan, VariantsThatDifferOnlyInTheProgramsCodeBecomeOne) {
    const ServicePlan plan = planOf("variant = [{strategy = 'none'}, {lock.lease = '1s'}]");
    ASSERT_EQ(plan.scenario.variants.size(), 1);
    EXPECT_EQ(plan.scenario.variants[0].name, "shop");
    EXPECT_THAT(plan.unusedSettings, testing::ElementsAre("lock.lease", "strategy"));
    EXPECT_EQ(planOf("variant = [{app.nodes = 1}, {app.nodes = 2}]").services.size(), 2);
}

// Planning contacts nothing.
TEST(ServicePlan, AnotherHostNeedsConsentAndGetsACap) {
    const ServicePlan local = planOf("");
    EXPECT_EQ(loadToConfirm(local, {}), std::nullopt);
    EXPECT_EQ(requestCapFor(local.services, {}), nullptr);
    for (const std::string& service :
         {leastService + "database = 'shop.invalid'",
          std::string("listen = 1\nread = 'http://shop.invalid/{id}'")}) {
        const ServicePlan plan = planOf("traffic.rate = 1234", service);
        EXPECT_THAT(loadToConfirm(plan, {}).value().text(),
                    testing::AllOf(HasSubstr("shop.invalid"), HasSubstr("1,234")));
        EXPECT_EQ(requestCapFor(plan.services, {.maxCommands = 7})->perSecond(), 7);
    }
}

} // namespace
} // namespace cachestorm
