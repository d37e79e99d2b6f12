#include "core/scenario/setting_rows.h"

namespace cachestorm {
namespace {

bool isOpenLoop(const Settings& settings) {
    return settings.traffic.users == 0;
}

bool rebuildsInBackground(const Settings& settings) {
    return settings.strategyTraits().usesRebuildPool;
}

void addRunSettings(SettingRows& rows) {
    rows.group(Message::tr("Run"));
    rows.add("strategy", &Settings::strategy, Message::tr("Strategy"),
             Message::tr("What a request does when the cached value is missing or too old."))
        .choicesFrom(strategyTable())
        .common();
    rows.add("duration", &Settings::duration, Message::tr("Duration"),
             Message::tr("How long requests keep arriving. The run ends once the last of them has "
                         "its outcome."))
        .allowed(0.001, toSeconds(limits::duration))
        .usual(1, 600)
        .sharedOnly();
    rows.add(
            "seed", &Settings::seed, Message::tr("Seed"),
            Message::tr("The same seed gives the same arrivals, keys and random durations. On the "
                        "virtual clock it gives the same results, while real timing still varies."))
        .allowed(0, limits::seed)
        .usual(1, 100)
        .sharedOnly();
    rows.add("clock", &Settings::clock, Message::tr("Clock"),
             Message::tr(
                 "The virtual clock skips all waiting, so a run is exact and quick. It needs a "
                 "private single Redis and SQLite. Left on automatic, a single run is in real "
                 "time, and commands that repeat runs use the virtual clock where they can."))
        .choices({{"auto", Message::tr("Automatic")},
                  {"real", Message::tr("Real time")},
                  {"virtual", Message::tr("Fast-forward")}})
        .sharedOnly();
}

void addTrafficSettings(SettingRows& rows) {
    using Traffic = Settings::Traffic;
    rows.group(Message::tr("Traffic"));
    rows.add("traffic.rate", &Traffic::rate, Message::tr("Requests a second"),
             Message::tr("Requests arrive at this rate however slow the answers are. At 0 only "
                         "bursts arrive."))
        .allowed(0, limits::rate)
        .usual(10, 100'000)
        .live()
        .common()
        .when(isOpenLoop);
    rows.add("traffic.arrivals", &Traffic::arrivals, Message::tr("Arrivals"),
             Message::tr("Whether requests come at random moments, or at equal gaps from time 0."))
        .choices({{"poisson", Message::tr("At random")}, {"even", Message::tr("Evenly spaced")}})
        .when(isOpenLoop);
    rows.add("traffic.users", &Traffic::users, Message::tr("Users"),
             Message::tr("Above 0, this many users take the place of the rate: each thinks, asks, "
                         "and waits for the answer."))
        .allowed(0, limits::users)
        .usual(0, 10'000)
        .live();
    rows.add("traffic.think", &Traffic::think, Message::tr("Think time"),
             Message::tr("How long a user rests before each request."))
        .from(0)
        .usual(0, 5)
        .live()
        .when([](const Settings& s) { return !isOpenLoop(s); });
    rows.add("traffic.keys", &Traffic::keys, Message::tr("Keys"),
             Message::tr("How many rows exist. The first one is the hot key."))
        .allowed(1, limits::keys)
        .usual(1, 10'000)
        .common();
    rows.add("traffic.zipf", &Traffic::zipf, Message::tr("Skew"),
             Message::tr("How much the first keys are favoured: 0 treats all alike, and about 1 is "
                         "typical of real traffic."))
        .allowed(0, 10)
        .usual(0, 2)
        .live()
        .when([](const Settings& s) { return s.traffic.keys > 1; });
    rows.add("traffic.absent", &Traffic::absent, Message::tr("Share of absent ids"),
             Message::tr("The share of requests, from 0 to 1, that ask for an id with no row."))
        .allowed(0, 1)
        .live();
    rows.add("traffic.absent_ids", &Traffic::absentIds, Message::tr("Absent ids"),
             Message::tr("How many different ids without a row are asked for."))
        .allowed(1, limits::absentIds)
        .usual(1, 1'000'000)
        .when([](const Settings& s) { return s.traffic.absent > 0; });
    rows.add("traffic.writes", &Traffic::writes, Message::tr("Writes a second"),
             Message::tr("How often a row is updated. Writes choose their keys as reads do."))
        .allowed(0, limits::writeRate)
        .usual(0, 100)
        .live();
    rows.add("traffic.timeout", &Traffic::timeout, Message::tr("Caller's timeout"),
             Message::tr("After this long the caller gives up and the request has failed, though "
                         "its thread works on."))
        .from(0.001)
        .usual(0.1, 60)
        .live();
    rows.add("traffic.retries", &Traffic::retries, Message::tr("Caller's retries"),
             Message::tr("A caller that is turned away, fails or times out asks again, up to this "
                         "many times. It is still one request, and its latency spans all tries."))
        .allowed(0, 1000)
        .usual(0, 10)
        .live();
    rows.add("traffic.retry_delay", &Traffic::retryDelay, Message::tr("Caller's retry delay"),
             Message::tr("How long a caller waits before it asks again."))
        .from(0)
        .usual(0, 5)
        .live()
        .when([](const Settings& s) { return s.traffic.retries > 0; });
}

void addAppSettings(SettingRows& rows) {
    using App = Settings::App;
    rows.group(Message::tr("Application"));
    rows.add("app.nodes", &App::nodes, Message::tr("Nodes"),
             Message::tr("Instances of the application, which take requests in turn. Each has its "
                         "own threads, connections, watchdog and clock."))
        .allowed(1, limits::nodes)
        .usual(1, 32);
    rows.add("app.threads", &App::threads, Message::tr("Threads per node"),
             Message::tr("A request occupies a thread until it is answered, also while it sleeps."))
        .allowed(1, limits::poolSize)
        .usual(1, 2000)
        .live();
    rows.add("app.queue", &App::queue, Message::tr("Queue per node"),
             Message::tr("How many requests may wait for a thread. Any more fail at once."))
        .allowed(0, limits::poolSize)
        .usual(0, 20'000)
        .live();
    rows.add("app.rebuild_threads", &App::rebuildThreads, Message::tr("Rebuild threads"),
             Message::tr("Threads on each node that reload values in the background."))
        .allowed(1, limits::poolSize)
        .usual(1, 100)
        .live()
        .when(rebuildsInBackground);
    rows.add("app.rebuild_queue", &App::rebuildQueue, Message::tr("Rebuild queue"),
             Message::tr("How many rebuilds may wait on each node. One that finds no room releases "
                         "its lock."))
        .allowed(0, limits::poolSize)
        .usual(0, 10'000)
        .live()
        .when([](const Settings& s) { return s.strategyTraits().servesExpired(); });
    rows.add("app.merge", &App::merge, Message::tr("Merge misses"),
             Message::tr("Requests on one node that miss the same key share a single attempt "
                         "(singleflight)."))
        .when([](const Settings& s) { return s.strategyTraits().usesCache; });
    rows.add("app.nested", &App::nested, Message::tr("Lock twice"),
             Message::tr("The loader asks for the lock that its request already holds. Only a "
                         "re-entrant lock grants it."))
        .when([](const Settings& s) { return s.usesLock(); });
    rows.add("app.overhead", &App::overhead, Message::tr("Overhead"),
             Message::tr("The application's own time between a reply from Redis or the database "
                         "and its next step."))
        .from(0)
        .usual(0, 0.01)
        .live();
    rows.add("app.redis_latency", &App::redisLatency, Message::tr("Redis latency"),
             Message::tr("Network delay added to every round trip to Redis."))
        .from(0)
        .usual(0, 0.1)
        .live();
    rows.add("app.redis_timeout", &App::redisTimeout, Message::tr("Redis timeout"),
             Message::tr("A command with no reply after this long has failed."))
        .from(0.001)
        .usual(0.01, 10)
        .live();
    rows.add("app.on_redis_error", &App::onRedisError, Message::tr("When Redis fails"),
             Message::tr("Whether a request that cannot use Redis queries the database, with no "
                         "lock and no fill, or fails."))
        .choices({{"database", Message::tr("Query the database")}, {"fail", Message::tr("Fail")}})
        .live();
}

void addDatabaseSettings(SettingRows& rows) {
    using Database = Settings::Database;
    rows.group(Message::tr("Database"));
    rows.add("database.engine", &Database::engine, Message::tr("Engine"),
             Message::tr("Where the rows are kept."))
        .choices({{"sqlite", Message::tr("SQLite")}, {"mysql", Message::tr("MySQL or MariaDB")}});
    rows.add("database.query_time", &Database::queryTime, Message::tr("Query time"),
             Message::tr(
                 "A query reads its row as it starts to execute, and answers this much later."))
        .from(0)
        .usual(0.001, 10)
        .live()
        .common();
    rows.add("database.pool", &Database::pool, Message::tr("Pool per node"),
             Message::tr("Database connections on each node. Further queries wait for a free one."))
        .allowed(1, limits::poolSize)
        .usual(1, 1000)
        .live()
        .common();
    rows.add("database.pool_timeout", &Database::poolTimeout, Message::tr("Pool timeout"),
             Message::tr("The longest wait for a connection, after which the query fails."))
        .from(0.001)
        .usual(0.01, 60)
        .live();
    rows.add("database.capacity", &Database::capacity, Message::tr("Capacity"),
             Message::tr("How many queries the database can execute at once at full speed. 0 means "
                         "no limit."))
        .allowed(0, limits::poolSize)
        .usual(0, 500)
        .live();
    rows.add("database.overload", &Database::overload, Message::tr("Above capacity"),
             Message::tr("Whether further queries wait in order, or all n execute at once, each at "
                         "(capacity / n)² of its speed."))
        .choices(
            {{"queue", Message::tr("Queries queue")}, {"thrash", Message::tr("All slow down")}})
        .when([](const Settings& s) { return s.database.capacity > 0; });
    rows.add("database.timeout", &Database::timeout, Message::tr("Query timeout"),
             Message::tr("After this long the node gives up and frees the connection, but the "
                         "database finishes the work. 0 means never."))
        .from(0)
        .usual(0, 10)
        .live();
    rows.add("database.commit_time", &Database::commitTime, Message::tr("Commit time"),
             Message::tr(
                 "From the start of a write, or of the counter's write-back, to its commit."))
        .from(0)
        .usual(0, 1)
        .live();
    rows.add("database.replica_lag", &Database::replicaLag, Message::tr("Replica lag"),
             Message::tr("Queries see the rows as they were this long ago, as on a replica of the "
                         "database."))
        .from(0)
        .usual(0, 5)
        .live();
}

} // namespace

void addSystemSettings(SettingRows& rows) {
    addRunSettings(rows);
    addTrafficSettings(rows);
    addAppSettings(rows);
    addDatabaseSettings(rows);
}

} // namespace cachestorm
