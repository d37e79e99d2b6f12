#include "core/storm/storm.h"
#include "ui/inspector/listing.h"

#include <gmock/gmock.h>

#include <QRegularExpression>

namespace cachestorm {
namespace {

/// What the lit line must contain, for the steps that have one obvious piece of Java.
QString javaExpectedOf(Step step) {
    static const std::map<Step, QString> patterns{
        {Step::CheckBloom, "mightContain"},
        {Step::ReadCache, "cache\\.get"},
        {Step::JoinFlight, "first\\.get"},
        {Step::TryLock, "try(Lock|Acquire)|setIfAbsent|SET_NX|\"token:"},
        {Step::ExpireLock, "expire\\(lock"},
        {Step::Sleep, "Thread\\.sleep"},
        {Step::ReadAgain, "cache\\.get|hasKey"},
        {Step::AwaitLock, "try(Lock|Acquire)"},
        {Step::DoubleCheck, "cache\\.get"},
        {Step::HandOff, "pool\\.execute"},
        {Step::CountQuery, "count ="},
        {Step::ExpireCount, "expire\\(\"limiter"},
        {Step::CheckBreaker, "breaker\\.admits"},
        {Step::AwaitConnection, "db\\.findById"},
        {Step::Query, "db\\.findById"},
        {Step::WriteBack, "db\\.save"},
        {Step::Fill, "\\.set\\(|SET_UNLESS_OLDER"},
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
        "traffic.absent = 0.5\ncache.null_ttl = '80ms'\nlimiter = { rate = 2, kind = 'two_step' }",
        "traffic.absent = 0.5\ncache = { bloom = 0.01, error_ttl = '60ms' }\n"
        "event = [{ do = 'fail_db', for = '100ms' }]"));

} // namespace
} // namespace cachestorm
