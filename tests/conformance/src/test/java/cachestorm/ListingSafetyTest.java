package cachestorm;

import static cachestorm.Repository.ABSENT;
import static cachestorm.Repository.HOT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.benmanes.caffeine.cache.Cache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;

/** What somebody who copies a listing relies on, once things go wrong. */
@Timeout(60)
class ListingSafetyTest {
    private static final String KEY = Wiring.key(HOT);
    private static final String LOGICAL = "strategy = 'logical'";
    private static final String REDISSON = "lock.kind = 'redisson'";

    @TempDir Path folder;
    private final Repository db = new Repository();
    private final CountDownLatch queryMayEnd = new CountDownLatch(1);
    private PrivateRedis redis;
    private Wiring node;

    @BeforeEach
    void startRedis() throws Exception {
        redis = new PrivateRedis(folder);
    }

    @AfterEach
    void stop() throws Exception {
        queryMayEnd.countDown();
        node.stop();
        redis.stop();
    }

    private void start(String... settings) throws Exception {
        Path scenario = Files.write(folder.resolve("scenario.toml"), List.of(settings));
        String code = CacheStorm.variantsOf("java", scenario).get(0).get("java").getAsString();
        node = Listings.compile(List.of(code), folder).get(0).newNode(redis.connectSpring(), db);
        node.redisson = connectWithoutRetries(redis);
    }

    private RedissonClient connectWithoutRetries(PrivateRedis server) {
        return server.connect(config -> {
            node.configure(config);
            config.useSingleServer().setRetryAttempts(0);
        });
    }

    private Future<Product> requestOnAnotherThread() {
        var request = new FutureTask<>(() -> node.request(HOT));
        new Thread(request).start();
        return request;
    }

    private void holdUpTheFirstQuery() {
        db.delay = query -> {
            if (query == 1) {
                queryMayEnd.await();
            }
        };
    }

    private void storeAnExpiredValue() { node.cache.set(KEY, new Product(HOT, 0)); }

    private void awaitRebuilds(int count) throws Exception {
        var pool = (ThreadPoolExecutor)node.pool;
        Await.until("rebuild " + count, () -> pool.getCompletedTaskCount() == count);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "limiter.rate = 100", "strategy = 'counter'"})
    void withRedisKilledTheDatabaseAnswers(String setting) throws Exception {
        start(setting);
        node.strings.get(KEY);
        redis.kill();
        assertEquals(HOT, node.request(HOT).id);
        assertEquals(1, db.queries.get());
        assertThrows(QueryTimeoutException.class, () -> node.strings.get(KEY));
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.merge = true", LOGICAL})
    void withRedissonCutOffTheDatabaseAnswers(String setting) throws Exception {
        start(REDISSON, setting);
        PrivateRedis locks = new PrivateRedis(folder);
        try {
            node.redisson = connectWithoutRetries(locks);
            locks.kill();
            assertEquals(HOT, node.request(HOT).id);
            assertThrows(RedisException.class, node.redisson.getLock("any")::tryLock);
        } finally {
            locks.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", REDISSON, "strategy = 'counter'"})
    void aLoadIsNotRepeatedBecauseRedisDiedDuringIt(String setting) throws Exception {
        start(setting);
        db.delay = query -> redis.kill();
        assertEquals(1, node.request(HOT).version);
        assertEquals(1, db.queries.get());
        assertTrue(node.problems().toString().contains("Not unlocked"));
    }

    @Test
    void aSlowQueryIsNotTakenForARedisError() throws Exception {
        start("");
        db.delay = query -> {
            throw new QueryTimeoutException("", new SQLTimeoutException());
        };
        assertThrows(QueryTimeoutException.class, () -> node.request(HOT));
        assertEquals(1, db.queries.get());
    }

    @Test
    void aLocalLockIsReleasedIfItsTokenCannotBeHad() throws Exception {
        start("lock = { kind = 'local', wait = '0s' }", "cache.guard = 'token'");
        node.strings.set("token:" + HOT, "no number");
        node.request(HOT);
        node.redis.delete("token:" + HOT);
        assertEquals(HOT, requestOnAnotherThread().get().id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"string", "redisson"})
    void aLateHolderCannotOverwriteItsSuccessor(String kind) throws Exception {
        start(LOGICAL, "cache.guard = 'token'", "lock.kind = '" + kind + "'");
        storeAnExpiredValue();
        holdUpTheFirstQuery();
        node.request(HOT);
        Await.until("the first query", () -> db.queries.get() == 1);
        node.request(HOT);
        assertEquals(1, ((ThreadPoolExecutor)node.pool).getTaskCount());

        node.redis.delete("lock:" + KEY);
        db.save(new Product(HOT, 2));
        node.request(HOT);
        awaitRebuilds(1);
        queryMayEnd.countDown();
        awaitRebuilds(2);
        assertEquals(2, node.request(HOT).version);
    }

    /** This is why no listing calls getToken(). */
    @Test
    void getTokenGivesALateHolderItsSuccessorsToken() throws Exception {
        start(REDISSON);
        var late = node.redisson.getFencedLock("lock");
        long own = late.tryLockAndGetToken(0, 1, MILLISECONDS);
        long successors =
            redis.connect(Clients.DEFAULT_LEASE).getFencedLock("lock").lockAndGetToken();
        assertEquals(own + 1, successors);
        assertEquals(successors, late.getToken());
    }

    @ParameterizedTest
    @ValueSource(strings = {LOGICAL, "strategy = 'xfetch'"})
    void aNullMarkerIsNotReloaded(String strategy) throws Exception {
        start(strategy, "cache.null_ttl = '1m'");
        assertNull(node.request(ABSENT));
        assertNull(node.request(ABSENT));
        assertEquals(0, ((ThreadPoolExecutor)node.pool).getTaskCount());
        assertEquals(1, db.queries.get());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "cache.null_ttl = '1m'"})
    void aDeletedRowLeavesTheCacheAtItsLogicalExpiry(String setting) throws Exception {
        start(LOGICAL, setting);
        storeAnExpiredValue();
        db.delete(HOT);
        node.request(HOT);
        awaitRebuilds(1);
        assertNull(node.request(HOT));
    }

    @Test
    void aFailedRebuildIsLogged() throws Exception {
        start(LOGICAL);
        storeAnExpiredValue();
        var failure = new QueryTimeoutException("slow");
        db.delay = query -> {
            throw failure;
        };
        node.request(HOT);
        awaitRebuilds(1);
        assertEquals(List.of("Failed in the background: " + failure), node.problems());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache.guard = 'version'", "cache.on_write = 'double_delete'"})
    void aLoadThatAWriteOvertookDoesNotStayCached(String defence) throws Exception {
        start(defence, "cache.ttl = '1h'");
        holdUpTheFirstQuery();
        Future<Product> load = requestOnAnotherThread();
        Await.until("the first query", () -> db.queries.get() == 1);
        node.write(new Product(HOT, 2));
        queryMayEnd.countDown();
        assertEquals(1, load.get().version);
        Await.until("the old value to be gone", () -> node.cache.get(KEY) == null);
        assertEquals(2, node.request(HOT).version);
    }

    @Test
    void aBroadcastDropsTheLocalCopy() throws Exception {
        start("cache = { local_ttl = '1h', local_sync = 'broadcast' }");
        node.request(HOT);
        node.write(new Product(HOT, 2));
        assertEquals(1, node.request(HOT).version, "Nobody was listening");

        var container = new RedisMessageListenerContainer();
        container.setConnectionFactory(node.redis.getRequiredConnectionFactory());
        node.call("subscribe", container);
        container.afterPropertiesSet();
        container.start();
        try {
            node.write(new Product(HOT, 3));
            Await.until("the copy to go", () -> node.request(HOT).version == 3);
        } finally {
            container.destroy();
        }
    }

    @ParameterizedTest
    @CsvSource({"release = 'del', false", "release = 'lua', true", "kind = 'redisson', true"})
    void aLosersUnlockHarmsOnlyALockThatChecksNoOwner(String lock, boolean survives)
        throws Exception {
        start("lock = { losers_unlock = true, wait = '20ms', retry = '5ms', " + lock + " }");
        holdUpTheFirstQuery();
        requestOnAnotherThread();
        Await.until("the first query", () -> db.queries.get() == 1);
        assertThrows(Wiring.BusyException.class, () -> node.request(HOT));
        assertEquals(survives, node.redis.hasKey("lock:" + KEY));
    }

    @Test
    void localLocksDoNotPileUp() throws Exception {
        start("lock = { kind = 'local', wait = '0s' }");
        holdUpTheFirstQuery();
        requestOnAnotherThread();
        Await.until("the first query", () -> db.queries.get() == 1);
        for (long id = ABSENT; id < ABSENT + 100; id++) {
            node.request(id);
        }
        var locks = (Cache<?, ?>)node.getClass().getDeclaredField("locks").get(node);
        Await.until("all but the held lock to go", () -> {
            System.gc();
            locks.cleanUp();
            return locks.estimatedSize() == 1;
        });
        assertThrows(Wiring.BusyException.class, () -> node.request(HOT));
    }

    @Test
    void aMergedRequestStopsWaitingAndFailuresKeepTheirType() throws Exception {
        start("strategy = 'none'", "app.merge = true", "traffic.timeout = '50ms'");
        db.delay = query -> {
            queryMayEnd.await();
            throw new Wiring.BusyException();
        };
        Future<Product> first = requestOnAnotherThread();
        Await.until("the first query", () -> db.queries.get() == 1);
        assertThrows(TimeoutException.class, () -> node.request(HOT));
        queryMayEnd.countDown();
        assertInstanceOf(Wiring.BusyException.class,
                         assertThrows(ExecutionException.class, first::get).getCause());
        assertTrue(node.flights.isEmpty());
    }
}
