#include "core/storm/preflight.h"

#include "core/database/sqlite_database.h"
#include "core/storm/lab_setup.h"
#include "core/storm/writer.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// A server that is this slow is reported by the run itself.
constexpr Duration preflightStepLimit = 1500ms;

/// Two requests meet at the lock, and the load is long enough for one renewal.
void shorten(Settings& settings) {
    settings.app.nodes = 1;
    settings.app.threads = settings.database.pool = 2;
    settings.app.merge = false;
    settings.app.redisLatency = settings.app.overhead = settings.database.commitTime = {};
    settings.traffic.retries = 0;
    // These two send the same commands, the first only after a wait.
    if (settings.cache.onWrite == OnWrite::Binlog) {
        settings.cache.onWrite = OnWrite::Invalidate;
    }
    settings.database.queryTime = Spread::fixed(15ms);
    settings.database.timeout = {};
    settings.cache.bloom = 0;
    settings.cache.onCold = OnCold::Load;
    settings.lock.lease = 30ms;
    settings.lock.wait = 50ms;
    settings.lock.retry = Spread::fixed(10ms);
    settings.lock.releaseOnError = settings.lock.handoff = true;
    settings.limiter.rate = settings.limiter.rate > 0 ? 100 : 0;
}

} // namespace

void runPreflight(Deployment& deployment, Settings settings) {
    shorten(settings);
    Loop loop;
    LabSetup setup(loop, deployment, settings, openSqlite(loop, 1),
                   deployment.prefix() + "preflight:");
    Lab& lab = setup.lab();
    Keyspace keyspace(lab);
    Writer writer(lab, keyspace, [](Duration, const Writer::Act&) {});
    if (!loop.runUntil([&] { return setup.ready() && keyspace.ready(); }, preflightStepLimit)) {
        return;
    }
    lab.recorder.setStart(std::chrono::system_clock::now().time_since_epoch() / 1ms);
    setup.start();

    int writes = 0;
    const auto written = [&writes] { --writes; };
    const auto finish = [&] {
        loop.runUntil([&] { return setup.refusal() || (writes == 0 && lab.jobs.active().empty()); },
                      preflightStepLimit);
        if (setup.refusal()) {
            throw Error(*setup.refusal());
        }
    };
    const auto read = [&] { lab.callers.arrive(KeyId::Hot, lab.recorder.tick(), false); };

    read();
    read();
    finish();

    writes = 2;
    writer.writeHotRow(written, true);
    keyspace.evictValue(written);
    finish();

    if (settings.cache.errorTtl > Duration::zero()) {
        lab.queries.beginOutage();
        read();
        finish();
    }
}

} // namespace cachestorm
