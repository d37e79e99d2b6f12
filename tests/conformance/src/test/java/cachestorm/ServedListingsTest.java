package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cachestorm.Listings.Listing;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.TomlTable;

/** A variant's listing, stormed as a real service, against the engine on its virtual clock. */
@Timeout(180)
class ServedListingsTest {
    /** A machine that stalls changes the counts, but a real difference shows every time. */
    private static final int TRIES = 3;

    /** The findings whose causes show on the wire. */
    private static final Set<String> WITH_CAUSE =
        Set.of("stampede", "penetration", "overlap", "lock_lost", "wrong_delete", "deadlock");
    /** Nothing on the wire tells these from a holder that is still at work. */
    private static final Set<String> INSIDE_THE_PROGRAM =
        Set.of("deadlock/not_reentrant", "deadlock/missing_unlock", "deadlock/wrong_thread_unlock");
    /** These findings need a metric that a service may not have. */
    private static final Map<String, String> EVIDENCE =
        Map.of("threads_exhausted", "threads_peak", "stale_overwrite", "stale_overwrites",
               "lost_update", "lost_updates");

    private static PrivateMariaDb database;

    @BeforeAll
    static void startDatabase(@TempDir Path folder) throws Exception {
        database = new PrivateMariaDb(folder);
    }

    @AfterAll
    static void stopDatabase() throws InterruptedException {
        database.stop();
    }

    /**
     * The last three columns say by how much queries, grants and renewals may differ. They are
     * zero unless the count depends on how many requests or timers fall in a span of time. With a
     * lock that waiters poll, one that read just before the fill gets a grant and loads nothing.
     */
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
        01-hot-key          | No protection       | 40 |  0 | 0
        01-hot-key          | Mutex               |  0 |  3 | 0
        02-mutex-or-logical | Logical expiry      |  0 |  1 | 0
        03-the-other-999    | Sleep               |  0 |  9 | 0
        04-waiting-runs-out | Query anyway        | 20 |  3 | 0
        04-waiting-runs-out | Degrade             |  0 |  3 | 0
        04-waiting-runs-out | Keep waiting        |  0 |  3 | 0
        05-double-check     | No check            |  0 |  0 | 0
        05-double-check     | Double check        |  0 |  0 | 0
        06-synchronized     | synchronized        |  0 |  0 | 0
        07-lock-scope       | One lock            |  0 |  9 | 0
        07-lock-scope       | Lock per key        |  0 |  9 | 0
        08-holder-crashes   | SETNX, EXPIRE       |  0 |  0 | 0
        08-holder-crashes   | SET NX PX           |  0 |  3 | 0
        09-unique-token     | Plain DEL           |  0 |  0 | 0
        09-unique-token     | Check the token     |  0 |  0 | 0
        11-reentry          | SET NX lock         |  0 |  0 | 0
        11-reentry          | Redisson            |  0 |  0 | 0
        12-watchdog         | With leaseTime      |  0 |  8 | 0
        12-watchdog         | No leaseTime        |  0 |  8 | 1
        13-stuck-holder     | No finally          |  0 |  0 | 2
        14-gc-pause         | Watchdog alone      |  0 |  3 | 1
        14-gc-pause         | Fencing token       |  0 |  3 | 1
        15-how-stale        | Healthy             |  0 |  0 | 0
        15-how-stale        | Idle key            |  0 |  0 | 0
        15-how-stale        | Rebuild fails       |  3 |  3 | 0
        16-never-warmed     | Say not found       |  0 |  0 | 0
        16-never-warmed     | Lock and load       |  0 |  3 | 0
        16-never-warmed     | Load behind         |  0 |  1 | 0
        17-who-unlocks      | Plain unlock()      |  0 |  0 | 2
        17-who-unlocks      | An owner of its own |  1 |  2 | 0
        18-refresh-ahead    | On a timer          |  1 |  0 | 0
        19-consistency      | Delete              |  0 |  3 | 0
        19-consistency      | Delete twice        |  0 |  3 | 0
        19-consistency      | Version check       |  0 |  3 | 0
        23-penetration      | Marker, one id      | 15 |  0 | 0
        27-one-thread       | SET NX first        |  0 |  0 | 0
        27-one-thread       | Just read and write |  0 |  0 | 0
        """)
    void aLessonGoesAsOnTheEngine(String lesson, String variant, int queries, int grants,
                                  int renewals, @TempDir Path folder) throws Exception {
        compare(Path.of(System.getProperty("lessons.folder"), lesson, "scenario.toml"), variant,
                Map.of("db_queries", queries, "lock_acquired", grants, "lock_renewals", renewals),
                folder);
    }

    @ParameterizedTest
    @CsvSource({"Fall back", "Fail", "Redisson"})
    void redisGoesAwayAsOnTheEngine(String variant, @TempDir Path folder) throws Exception {
        compare(Path.of(getClass().getResource("/redis-goes-away.toml").toURI()), variant,
                Map.of("db_queries", 0, "lock_acquired", 0, "served", 0, "failed", 0), folder);
    }

    private static void compare(Path scenario, String name, Map<String, Integer> margins,
                                Path folder) throws Exception {
        List<JsonObject> variants = CacheStorm.variantsOf("java", scenario);
        int index =
            variants.stream().map(each -> each.get("name").getAsString()).toList().indexOf(name);
        assertTrue(index >= 0, "There is no variant " + name);
        var settings = new Settings(variants.get(index).getAsJsonObject("settings"));
        List<TomlTable> events = Scenarios.eventsOf(scenario, index);
        if (ServedStorm.needsProcesses(events)) {
            // Each is a JVM to start, and one node beside the holder's is enough.
            settings.json().addProperty("app.nodes", "2");
        }
        JsonObject engine = CacheStorm.run(settings, events, folder, "--set=clock=virtual");
        Listing listing =
            Listings.compile(List.of(variants.get(index).get("java").getAsString()), folder).get(0);
        var storm = new ServedStorm(listing, settings, events, folder, database);

        List<String> differences = List.of();
        for (int tries = 0; tries < TRIES; tries++) {
            differences = differences(engine, storm.run(), settings, margins);
            if (differences.isEmpty()) {
                break;
            }
            System.out.println(name + ": " + differences);
        }
        assertEquals(List.of(), differences);
    }

    private static List<String> differences(JsonObject engine, JsonObject java, Settings settings,
                                            Map<String, Integer> margins) {
        List<String> differences = new ArrayList<>();
        boolean local = settings.is("lock.kind", "local");
        margins.forEach((metric, margin) -> {
            // A lock inside the process sends nothing to Redis.
            long expected =
                local && metric.equals("lock_acquired") ? 0 : metricOf(engine, metric).getAsLong();
            long actual = metricOf(java, metric).getAsLong();
            if (Math.abs(actual - expected) > margin) {
                differences.add("%s is %s, not %s".formatted(metric, actual, expected));
            }
        });

        Set<String> expected = findingsOf(engine);
        expected.removeAll(INSIDE_THE_PROGRAM);
        expected.removeIf(
            kind -> EVIDENCE.containsKey(kind) && metricOf(java, EVIDENCE.get(kind)).isJsonNull());
        if (expected.remove("stampede/local_lock")) {
            expected.add("stampede/no_lock");
        }
        Set<String> actual = findingsOf(java);
        if (settings.is("strategy", "counter")) {
            // CacheStorm takes every service for a cache, whose row needs loading only once.
            actual.removeIf(finding -> finding.startsWith("stampede"));
        }
        if (!actual.equals(expected)) {
            differences.add("The findings are %s, not %s".formatted(actual, expected));
        }
        return differences;
    }

    private static JsonElement metricOf(JsonObject results, String metric) {
        return results.getAsJsonObject("metrics").get(metric);
    }

    private static Set<String> findingsOf(JsonObject results) {
        Set<String> findings = new TreeSet<>();
        for (JsonElement each : results.getAsJsonArray("findings")) {
            String kind = each.getAsJsonObject().get("kind").getAsString();
            String cause = each.getAsJsonObject().get("cause").getAsString();
            findings.add(WITH_CAUSE.contains(kind) ? kind + "/" + cause : kind);
        }
        findings.remove("disturbed"); // It is about the machine.
        return findings;
    }
}
