#include "core/database/mysql_session.h"
#include "core/servers/private/private_mariadb.h"
#include "tests/integration/servers/server_helpers.h"
#include "tests/support/refusal.h"
#include "tests/support/storms.h"
#include "tests/support/temporary_folder.h"

namespace cachestorm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Runs calls and keeps their answers in the order in which they came.
struct DatabaseRig {
    DatabaseRig(ServerProvider& provider, DatabaseEngine engine, std::int64_t keys = 5) {
        variant.settings.database.engine = engine;
        variant.settings.traffic.keys = keys;
        deployment = deployFor(provider, variant);
        database = deployment->openDatabase(loop, variant.settings);
    }

    Database::Callback keep() {
        return [this](const QueryResult& result) {
            answers.push_back(result.kind == QueryResult::Kind::Row ? std::to_string(result.version)
                              : result.kind == QueryResult::Kind::NoRow ? "no row"
                                                                        : result.error);
        };
    }
    bool waitFor(std::size_t count) {
        return loop.runUntil([&] { return answers.size() == count; }, patience);
    }

    Variant variant;
    Loop loop;
    std::unique_ptr<Deployment> deployment;
    std::unique_ptr<Database> database;
    std::vector<std::string> answers;
};

void expectVersionedRows(DatabaseRig& rig, std::uint64_t lastRow) {
    rig.database->bump(KeyId{2}, rig.keep());
    rig.database->store(KeyId{2}, 7, rig.keep());
    rig.database->store(KeyId{2}, 7, rig.keep());
    rig.database->bump(KeyId{2}, rig.keep());
    rig.database->bump(KeyId{lastRow + 1}, rig.keep());
    EXPECT_TRUE(rig.answers.empty());
    ASSERT_TRUE(rig.waitFor(5));
    for (const std::uint64_t key : {std::uint64_t{2}, lastRow, lastRow + 1}) {
        rig.database->read(KeyId{key}, 1ms, rig.keep());
        ASSERT_TRUE(rig.waitFor(rig.answers.size() + 1));
    }
    EXPECT_THAT(rig.answers, ElementsAre("2", "2", "7", "8", "no row", "8", "1", "no row"));
}

void expectReadsTheRowFirst(DatabaseRig& rig) {
    rig.answers.clear();
    const Time start = rig.loop.now();
    rig.database->read(KeyId::Hot, 600ms, rig.keep());
    rig.loop.after(200ms, [&] { rig.database->bump(KeyId::Hot, rig.keep()); });
    ASSERT_TRUE(rig.waitFor(2));
    EXPECT_THAT(rig.answers, ElementsAre("2", "1"));
    EXPECT_GE(rig.loop.now() - start, 599ms);
}

TEST(Sqlite, KeepsAMillionVersionedRows) {
    ServerProvider provider;
    DatabaseRig rig(provider, DatabaseEngine::Sqlite, 1'000'000);
    expectVersionedRows(rig, 1'000'000);
    expectReadsTheRowFirst(rig);
}

TEST(Mysql, APrivateServerKeepsVersionedRowsAndLeavesNoFolder) {
    const TemporaryFolder folder;
    const ScopedVariable temporary("TMPDIR", folder.path());
    {
        ServerProvider provider;
        DatabaseRig rig(provider, DatabaseEngine::Mysql, 25'000);
        EXPECT_THAT(rig.deployment->serverInfo().database, HasSubstr("MariaDB"));
        expectVersionedRows(rig, 25'000);
        expectReadsTheRowFirst(rig);
        EXPECT_FALSE(rig.deployment->trouble());
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

class OwnMysql : public testing::Test {
protected:
    [[nodiscard]] std::string url(const std::string& password, const char* scheme = "mysql") const {
        const MysqlAddress& address = server.address();
        return fmt::format("{}://{}:{}@{}/{}", scheme, address.user, password,
                           address.endpoint.text(), address.database);
    }
    std::int64_t status(std::string_view name) {
        return std::stoll(admin
                              .run(fmt::format("SELECT VARIABLE_VALUE FROM information_schema."
                                               "GLOBAL_STATUS WHERE VARIABLE_NAME = '{}'",
                                               name))
                              .at(0));
    }

    PrivateMariadb server{{}};
    MysqlSession admin{server.address()};
    ServerProvider provider{{.databaseUrl = url(server.address().password)}};
};

TEST_F(OwnMysql, ItsCountersAgreeAndTheTimeIsSpentInsideIt) {
    DatabaseRig rig(provider, DatabaseEngine::Sqlite, 100);
    EXPECT_FALSE(rig.deployment->serverInfo().privateDatabase);
    EXPECT_GE(status("Threads_connected"), 40);
    const std::int64_t before = status("Com_select");
    // Ten more than were opened beforehand.
    for (int read = 0; read < 50; ++read) {
        rig.database->read(KeyId::Hot, 800ms, rig.keep());
    }
    rig.loop.runUntil([] { return false; }, 400ms);
    EXPECT_THAT(admin.run("SELECT COUNT(*) FROM information_schema.PROCESSLIST "
                          "WHERE STATE = 'User sleep'"),
                ElementsAre("50"));
    ASSERT_TRUE(rig.waitFor(50));
    EXPECT_THAT(rig.answers, testing::Each("1"));
    const int ownSelects = 2;
    EXPECT_EQ(status("Com_select") - before, 50 + ownSelects);
}

TEST_F(OwnMysql, ItCountsAsManyQueriesAsAStormReports) {
    cachestorm::Run run(parseScenario(R"(
        duration = "500ms"
        strategy = "none"
        database.query_time = "20ms"
        cache = { ttl = "50ms", start = "cold" }
    )",
                                      "test"));
    const std::int64_t before = status("Com_select");
    Storm(run, provider).wait();
    EXPECT_GT(run.variants()[0].metrics()[Metric::DbQueries], 20);
    const int setUpAndStatus = 3;
    EXPECT_EQ(status("Com_select") - before - setUpAndStatus,
              run.variants()[0].metrics()[Metric::DbQueries]);
}

TEST_F(OwnMysql, DropsItsOwnAndAbandonedTablesOnly) {
    admin.run("CREATE TABLE cachestorm_notes (id INT)");
    admin.run("CREATE TABLE cachestorm_0123456789abcdef (id INT)");
    {
        DatabaseRig first(provider, DatabaseEngine::Mysql);
        {
            const DatabaseRig second(provider, DatabaseEngine::Mysql);
        }
        first.database->read(KeyId::Hot, 1h, first.keep());
        first.database->read(KeyId::Hot, 1ms, first.keep());
        ASSERT_TRUE(first.waitFor(1));
        EXPECT_THAT(first.answers, ElementsAre("1"));
    }
    EXPECT_THAT(admin.run("SHOW TABLES"), ElementsAre("cachestorm_notes"));
}

TEST_F(OwnMysql, SaysWhatIsWrong) {
    const auto errorAt = [](const std::string& address) {
        return refusalOf([&] { (void)ServerProvider({.databaseUrl = address}).testConnection(); });
    };
    EXPECT_THAT(provider.testConnection().english(), HasSubstr("MariaDB"));
    EXPECT_THAT(errorAt(url("not-this-one")),
                AllOf(HasSubstr("user name or password"), HasSubstr("REQUIRE SSL"),
                      HasSubstr("mysqls://"), Not(HasSubstr("not-this-one"))));
    EXPECT_THAT(errorAt(url(server.address().password, "mysqls")), HasSubstr("TLS"));

    const DatabaseRig rig(provider, DatabaseEngine::Mysql);
    server.process().kill();
    EXPECT_TRUE(eventually([&] { return rig.deployment->trouble().has_value(); }));
    EXPECT_THAT(errorAt(url("x")), HasSubstr("Could not connect"));
}

TEST(SmallMysql, OnlyARunThatNeedsTooManyConnectionsFails) {
    const PrivateMariadb server({}, "max-connections = 30\n");
    const MysqlAddress& address = server.address();
    const ServerOptions options{
        .databaseUrl = fmt::format("mysql://{}:{}@{}/{}", address.user, address.password,
                                   address.endpoint.text(), address.database)};
    const std::string pools = R"(
        duration = "300ms"
        app.nodes = 8
        database.query_time = "100ms"
    )";
    const auto run = runStorm(pools + R"(
        variant = [{ name = "one holder", cache.start = "cold" },
                   { name = "never misses", strategy = "none" }]
    )",
                              options);
    for (const Analysis& variant : run->variants()) {
        EXPECT_GT(variant.metrics()[Metric::Served], 0);
        EXPECT_EQ(variant.metrics()[Metric::Served], variant.metrics()[Metric::Requests]);
    }
    const std::string stampede = pools + "strategy = 'none'\ncache.start = 'cold'";
    EXPECT_THAT(refusalOf([&] { runStorm(stampede, options); }),
                HasSubstr("allows too few connections"));
}

} // namespace
} // namespace cachestorm
