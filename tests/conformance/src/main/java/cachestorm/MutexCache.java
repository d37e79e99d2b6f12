package cachestorm;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** The usual defence in a Redisson application: on a miss, only the lock's holder loads. */
record MutexCache(RedissonClient redisson, Duration ttl, boolean doubleCheck) {
    private static final long WAIT_SECONDS = 5;

    String get(String key, Callable<String> load) throws Exception {
        RBucket<String> cached = redisson.getBucket(key);
        String value = cached.get();
        if (value != null) {
            return value;
        }
        RLock lock = redisson.getLock("lock:" + key);
        if (!lock.tryLock(WAIT_SECONDS, TimeUnit.SECONDS)) {
            throw new TimeoutException("The wait for " + lock.getName() + " ran out");
        }
        try {
            value = doubleCheck ? cached.get() : null;
            if (value == null) {
                value = load.call();
                cached.set(value, ttl);
            }
            return value;
        } finally {
            if (lock.isHeldByCurrentThread()) {
                lock.unlock();
            }
        }
    }
}
