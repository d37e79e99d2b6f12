package cachestorm;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.redisson.api.RedissonClient;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ValueOperations;
import org.springframework.data.redis.core.script.RedisScript;

/** All that the Inspector's listings use without showing it. They are compiled, not run. */
abstract class Wiring {
    static final long NO_FENCE = 0;

    static RedisScript<Long> DEL_IF_MINE;
    static RedisScript<Long> RENEW_IF_MINE;
    static RedisScript<Long> SET_NX_AND_INCR;
    static RedisScript<Long> SET_UNLESS_OLDER;
    static RedisScript<Long> INCR_AND_EXPIRE;

    RedissonClient redisson;
    StringRedisTemplate redis;
    ValueOperations<String, String> strings;
    ValueOperations<String, Product> cache;
    Repository db;
    ExecutorService pool;
    Watchdog watchdog;
    Window window;
    AtomicLong requestIds;
    ConcurrentMap<String, ReentrantLock> locks;
    ConcurrentMap<String, Semaphore> permits;
    ConcurrentMap<Long, FutureTask<Product>> flights;

    abstract static class Product {
        /** The null marker. */
        static Product EMPTY;

        long version;
        long expireAt;
        long loadMillis;

        abstract boolean isEmpty();
        abstract Product plusOne();
    }

    /** The caller gets the degraded answer. */
    static final class BusyException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    interface Repository {
        Product findById(long id);
        void save(Product product);
        List<Long> allIds();
    }

    interface Watchdog {
        /** Repeats the renewal until it returns false or is cancelled. */
        void every(long millis, String token, BooleanSupplier renewal);
        void cancel(String token);
    }

    interface Window {
        /** Counts one more in that second, and returns the count. */
        long countIn(long second);
    }

    interface Bloom {
        boolean mightContain(long id);
    }

    interface Breaker {
        Breaker window(int queries);
        Breaker threshold(double failedShare);
        Breaker openFor(Duration length);
        boolean admits();
        Product record(Supplier<Product> query);
    }

    abstract String key(long id);
    abstract List<String> keyAndGuard(long id);
    abstract String json(Product product);
    abstract String uuid();
    abstract long now();
    abstract long random(long low, long high);
    abstract long logNormal(long p50, long p99);
    abstract Bloom bloomOf(List<Long> ids, double falsePositiveRate);
    abstract Breaker newBreaker();
    /** WAIT, on the connection of the last command. */
    abstract long waitForReplicas(int replicas, long millis);
    /** Asks Redlock's servers at once, and counts those that say yes. */
    abstract int onAllFive(Predicate<StringRedisTemplate> ask);
}
