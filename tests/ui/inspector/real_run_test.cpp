#include "core/storm/storm.h"
#include "ui/inspector/listing.h"

#include <gmock/gmock.h>

#include <QRegularExpression>

namespace cachestorm {
namespace {

/// What the lit line must contain, for the steps that have one obvious piece of Java.
QString javaExpectedOf(Step step) {
    static const std::map<Step, QString> patterns{
        {Step::AskAgain, "return get"},
        {Step::ReadLocal, "local\\.get"},
        {Step::Commit, "db\\.save"},
        {Step::RaiseVersion, "RAISE_VERSION"},
        {Step::Invalidate, "invalidate\\(p"},
        {Step::AwaitBinlog, "onBinlog"},
        {Step::Broadcast, "convertAndSend"},
        {Step::CheckBloom, "mightContain"},
        {Step::ReadCache, "cache\\.get"},
        {Step::JoinFlight, "first\\.get"},
        {Step::TryLock, "try(Write)?Lock|setIfAbsent|SET_NX|\"token:"},
        {Step::ExpireLock, "expire\\(lock"},
        {Step::Sleep, "Thread\\.sleep|timer\\.schedule"},
        {Step::ReadAgain, "cache\\.get|hasKey"},
        {Step::AwaitLock, "try(Write)?Lock"},
        {Step::DoubleCheck, "cache\\.get"},
        {Step::HandOff, "pool\\.execute"},
        {Step::CountQuery, "count ="},
        {Step::ExpireCount, "expire\\(\"limiter"},
        {Step::CheckBreaker, "breaker\\.admits"},
        {Step::AwaitConnection, "db\\.findById"},
        {Step::Query, "db\\.findById"},
        {Step::WriteBack, "db\\.save"},
        {Step::Fill, "\\.set\\(|SET_UNLESS_OLDER|fill\\(p"},
        {Step::Renew, "[wW]atchdog"},
        {Step::CheckOwner, "token\\.equals"},
        {Step::Unlock, "unlock|release|delete"},
        {Step::Answer, "return|throw|db\\.findById|\"error:"},
    };
    return patterns.contains(step) ? patterns.at(step) : ".";
}

class ListingOfRealRun : public testing::TestWithParam<const char*> {};

TEST_P(ListingOfRealRun, LightsAFittingLineForEveryStep) {
    static ServerProvider servers;
    Scenario scenario = parseScenario(GetParam(), "test");
    const Scenario common =
        parseScenario("duration = '300ms'\ntraffic.rate = 300\ndatabase.query_time = '50ms'\n"
                      "cache = { ttl = '100ms', start = 'expired' }\nlock.lease = '90ms'",
                      "test");
    scenario.shared.settings.insert(common.shared.settings.begin(), common.shared.settings.end());
    cachestorm::Run run(scenario);
    Storm(run, servers).wait();

    const Analysis& analysis = run.variants().front();
    const Listing listing(analysis.variant().settings);
    const QStringList lines = listing.code().split('\n');
    const History& history = analysis.history();
    ASSERT_GT(history.traces().size(), 5);
    for (std::size_t index = 0; index < history.traces().size(); ++index) {
        const Trace trace{history.traces()[index], history.traceRows(index)};
        for (std::size_t row = 0; row < trace.rows.size(); ++row) {
            const Step step = trace.rows[row].step;
            const QString lit = lines.value(listing.lineOf(trace, row).value_or(-1));
            ASSERT_TRUE(lit.contains(QRegularExpression(javaExpectedOf(step))))
                << "step " << int{raw(step)} << ", " << trace.rows[row].command << ", lit \""
                << lit.toStdString() << "\" in\n"
                << listing.code().toStdString();
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Settings, ListingOfRealRun,
    testing::Values(
        "app.threads = 2",
        "strategy = 'none'\ndatabase.pool = 1\napp.merge = true\ntraffic.keys = 9",
        "strategy = 'xfetch'\ncache.start = 'warm'\nlimiter.rate = 4\nbreaker.enabled = true",
        "strategy = 'refresh'\nlock.kind = 'local'\napp.nested = true",
        "strategy = 'counter'\nlock = { kind = 'redisson', wait = '100ms' }",
        "strategy = 'logical'\nlock.kind = 'redisson'\ncache.guard = 'token'\napp.nested = true",
        "strategy = 'logical'\nlock.kind = 'local'\ncache = { start = 'cold', on_cold = 'async' }",
        "strategy = 'logical'\ncache.start = 'cold'\nlock.release_on_error = false",
        "lock = { acquire = 'two_step', release = 'get_del', covers_fill = false, wait = '20ms', "
        "on_timeout = 'database' }",
        "lock = { kind = 'redlock', retries = 1, retry = '5ms' }\ncache.guard = 'token'",
        "app.nested = true\nlock.wait = '60ms'",
        "traffic.writes = 30\ncache = { on_write = 'double_delete', delete_delay = '20ms', guard = "
        "'version' }\nevent = [{ step = 'committed', do = 'crash' }]",
        "traffic.writes = 30\ncache = { on_write = 'binlog', delete_delay = '20ms', local_ttl = "
        "'40ms', local_sync = 'broadcast' }",
        "traffic.writes = 30\ncache.on_write = 'update'\nlock = { losers_unlock = true, release = "
        "'del', retry = '10ms' }",
        "strategy = 'logical'\ntraffic.writes = 30\ncache.on_write = 'delete_first'\nlock = { kind "
        "= 'local', losers_unlock = true }\napp.nested = true",
        "traffic.retries = 2\nlock = { kind = 'redisson', wait = '10ms', losers_unlock = true, "
        "covers_fill = false }",
        "traffic.absent = 0.5\ncache.null_ttl = '80ms'\nlimiter = { rate = 2, kind = 'two_step' }",
        "traffic.absent = 0.5\ncache = { bloom = 0.01, error_ttl = '60ms' }\n"
        "event = [{ do = 'fail_db', for = '100ms' }]"));

} // namespace
} // namespace cachestorm
