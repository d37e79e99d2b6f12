package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.redisson.api.RedissonClient;

/** One burst on a cold key, through a Redisson application and through CacheStorm's model of it. */
@Timeout(60)
class BurstTest {
    private static final int NODES = 4;
    private static final int REQUESTS = 12;
    /** Long enough for every request to miss before the first fill, on a busy machine too. */
    private static final int QUERY_MILLIS = 250;

    @TempDir static Path folder;
    private static PrivateRedis redis;
    private static List<RedissonClient> nodes;

    @BeforeAll
    static void start() throws Exception {
        redis = new PrivateRedis(folder);
        nodes = Stream.generate(() -> redis.connect(Clients.DEFAULT_LEASE)).limit(NODES).toList();
        for (RedissonClient node : nodes) {
            new MutexCache(node, Duration.ofMillis(1), true).get("warm-up", () -> "row");
        }
    }

    @AfterAll
    static void stop() throws Exception {
        redis.stop();
    }

    @ParameterizedTest(name = "double check {0}")
    @CsvSource({"true, 1", "false, " + REQUESTS})
    void bothSendTheSameNumberOfQueries(boolean doubleCheck, int queries) throws Exception {
        assertEquals(queries, queriesInJava(doubleCheck));
        JsonObject metrics = metricsInCacheStorm(doubleCheck);
        assertEquals(queries, metrics.get("db_queries").getAsInt());
        assertEquals(REQUESTS, metrics.get("served").getAsInt());
    }

    private static int queriesInJava(boolean doubleCheck) throws Exception {
        AtomicInteger queries = new AtomicInteger();
        Callable<String> query = () -> {
            queries.incrementAndGet();
            Thread.sleep(QUERY_MILLIS);
            return "row";
        };
        CountDownLatch arrived = new CountDownLatch(REQUESTS);
        List<Callable<String>> requests = new ArrayList<>();
        for (int i = 0; i < REQUESTS; i++) {
            var cache = new MutexCache(nodes.get(i % NODES), Duration.ofMinutes(1), doubleCheck);
            requests.add(() -> {
                arrived.countDown();
                arrived.await();
                return cache.get("product:" + doubleCheck, query);
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(REQUESTS);
        try {
            for (Future<String> answer : threads.invokeAll(requests)) {
                assertEquals("row", answer.get());
            }
        } finally {
            threads.shutdownNow();
        }
        return queries.get();
    }

    private static JsonObject metricsInCacheStorm(boolean doubleCheck) throws Exception {
        List<String> settings =
            List.of("duration = '1s'", "traffic.rate = 0", "app.nodes = " + NODES,
                    "database.query_time = '" + QUERY_MILLIS + "ms'",
                    "cache = { ttl = '1m', start = 'cold' }",
                    "lock = { kind = 'redisson', lease = '30s', wait = '5s', double_check = " +
                        doubleCheck + " }",
                    "event = [{ do = 'burst', count = " + REQUESTS + " }]");
        Path scenario = Files.write(folder.resolve("burst.toml"), settings);
        return CacheStorm.variantsOf("run", scenario).get(0).getAsJsonObject("metrics");
    }
}
