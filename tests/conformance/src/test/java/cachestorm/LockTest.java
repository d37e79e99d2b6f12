package cachestorm;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** Real Redisson and CacheStorm's `redisson` lock, on one key of one Redis. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LockTest {
    private static final String NAME = "lock:product:1";
    private static final String CHANNEL = "redisson_lock__channel:{" + NAME + "}";
    /** Far longer than any wait here, so only a message can wake a waiter in time. */
    private static final Duration LONG_LEASE = Duration.ofMinutes(10);
    private static final Duration SHORT_LEASE = Duration.ofMillis(3000);

    private PrivateRedis redis;
    private RedissonClient redisson;
    private RLock lock;
    private Peer peer;

    @BeforeEach
    void startRedis(@TempDir Path folder) throws Exception {
        redis = new PrivateRedis(folder);
    }

    @AfterEach
    void stop() throws Exception {
        if (peer != null) {
            peer.stop();
        }
        redis.stop();
    }

    private void connect(Duration lease) throws Exception {
        redisson = redis.connect(lease);
        lock = redisson.getLock(NAME);
        peer = new Peer(redis, lease);
    }

    @Test
    void eachExcludesTheOther() throws Exception {
        connect(LONG_LEASE);
        assertTrue(lock.tryLock());
        assertEquals("refused", peer.ask("lock 0"));
        assertEquals("refused", peer.ask("lock 100"));
        lock.unlock();

        assertEquals("granted", peer.ask("lock 0"));
        assertTrue(lock.isLocked());
        assertFalse(lock.tryLock());
        assertThrows(IllegalMonitorStateException.class, lock::unlock);
        assertEquals("unlocked", peer.ask("unlock"));
        assertTrue(lock.tryLock());
    }

    @Test
    void aLateUnlockLeavesRedissonsLockAlone() throws Exception {
        connect(LONG_LEASE);
        assertEquals("granted", peer.ask("lock 0"));
        assertTrue(lock.forceUnlock());
        assertTrue(lock.tryLock());
        assertEquals("unlocked", peer.ask("unlock"));
        assertEquals(1, lock.getHoldCount());
    }

    /** Lesson 17 says so of handing a thread's id to unlockAsync. */
    @Test
    void aThreadReentersTheLockThatItHandedOver() throws Exception {
        connect(LONG_LEASE);
        long thread = Thread.currentThread().getId();
        assertTrue(lock.tryLock());
        assertTrue(lock.tryLock());
        for (int rebuild = 0; rebuild < 2; rebuild++) {
            assertEquals("refused", peer.ask("lock 0"));
            CompletableFuture.supplyAsync(() -> lock.unlockAsync(thread)).get().get();
        }
        assertEquals("granted", peer.ask("lock 0"));
    }

    @Test
    void redissonsUnlockWakesOurWaiter() throws Exception {
        connect(LONG_LEASE);
        lock.lock();
        long tries = triesRefused();
        peer.send("lock 30000");
        awaitBlockedWaiter(tries);
        lock.unlock();
        assertEquals("granted", peer.reply());
    }

    @Test
    void ourUnlockWakesRedissonsWaiter() throws Exception {
        connect(LONG_LEASE);
        assertEquals("granted", peer.ask("lock 0"));
        long tries = triesRefused();
        Future<Boolean> waiter = lock.tryLockAsync(30, SECONDS);
        awaitBlockedWaiter(tries);
        assertEquals("unlocked", peer.ask("unlock"));
        assertTrue(waiter.get(10, SECONDS));
    }

    /** A waiter tries, subscribes and tries again. After that it sends nothing until woken. */
    private void awaitBlockedWaiter(long triesBefore) throws Exception {
        Await.until("the waiter's second try", () -> triesRefused() >= triesBefore + 2);
        assertEquals(1, redisson.getTopic(CHANNEL).countSubscribers());
    }

    /** Both acquire scripts answer a refusal with PTTL, and Redis counts calls inside scripts. */
    private long triesRefused() { return redis.calls("pttl"); }

    @Test
    void holdCountsAgree() throws Exception {
        connect(LONG_LEASE);
        List<Integer> redissons = new ArrayList<>();
        for (Runnable step : List.<Runnable>of(lock::lock, lock::lock, lock::lock, lock::unlock,
                                               lock::unlock, lock::unlock)) {
            step.run();
            redissons.add(holdsInRedis());
        }
        List<Integer> ours = new ArrayList<>();
        for (String step : List.of("lock 0", "lock 0", "lock 0", "unlock", "unlock", "unlock")) {
            peer.ask(step);
            ours.add(holdsInRedis());
        }
        assertEquals(List.of(1, 2, 3, 2, 1, 0), redissons);
        assertEquals(redissons, ours);
    }

    private int holdsInRedis() {
        Map<String, String> hash = redisson.<String, String>getMap(NAME).readAllMap();
        assertTrue(hash.size() <= 1, hash::toString);
        for (var field : hash.entrySet()) {
            assertTrue(field.getKey().matches("[0-9a-f-]{36}:-?\\d+"), field::getKey);
            return Integer.parseInt(field.getValue());
        }
        return 0;
    }

    @Test
    void redissonRenewsAtAThirdOfTheLease() throws Exception {
        connect(SHORT_LEASE);
        lock.lock();
        assertRenewedAtAThird();
        assertEquals("refused", peer.ask("lock 0"));
    }

    @Test
    void weRenewAtAThirdOfTheLease() throws Exception {
        connect(SHORT_LEASE);
        assertEquals("granted", peer.ask("lock 0"));
        assertRenewedAtAThird();
        assertFalse(lock.tryLock());
    }

    /**
     * Each renewal moves the key's expiry on by the time since the last, by Redis's own clock. The
     * band allows for Redisson's 100 ms timer, and rules out a quarter and a half of the lease.
     */
    private void assertRenewedAtAThird() throws Exception {
        List<Long> periods = new ArrayList<>();
        while (periods.size() < 5) {
            long last = expiry();
            Await.until("a renewal", () -> expiry() != last);
            assertTrue(lock.remainTimeToLive() > SHORT_LEASE.toMillis() * 2 / 3);
            periods.add(expiry() - last);
        }
        Collections.sort(periods);
        long third = SHORT_LEASE.toMillis() / 3;
        long median = periods.get(periods.size() / 2);
        assertTrue(median >= third - 20 && median <= third + 250, periods::toString);
    }

    private long expiry() { return redisson.getBucket(NAME).getExpireTime(); }
}
