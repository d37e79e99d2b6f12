package shop;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.context.annotation.Profile;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Service;

/** The same mutex with its flaws mended, and a watchdog for a load that outlasts the lease. */
@Service
@Profile("sound")
class SoundProducts implements ShopApplication.Products {
    private static final String NULL_MARKER = "";
    private static final long LEASE_SECONDS = 30;
    private static final String IF_OWNER =
        "if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end ";
    private static final RedisScript<Long> RENEW =
        RedisScript.of(IF_OWNER + "return redis.call('expire', KEYS[1], ARGV[2])", Long.class);
    private static final RedisScript<Long> RELEASE =
        RedisScript.of(IF_OWNER + "return redis.call('del', KEYS[1])", Long.class);

    private final ScheduledExecutorService watchdog = Executors.newScheduledThreadPool(1);
    private final StringRedisTemplate redis;
    private final ProductTable table;

    SoundProducts(StringRedisTemplate redis, ProductTable table) {
        this.redis = redis;
        this.table = table;
    }

    @Override
    public Optional<String> find(long id) throws InterruptedException {
        return Optional.of(cachedOrLoaded(id)).filter(value -> !value.equals(NULL_MARKER));
    }

    private String cachedOrLoaded(long id) throws InterruptedException {
        String key = "product:" + id;
        String lock = "lock:" + key;
        String token = UUID.randomUUID().toString();
        while (true) {
            String cached = redis.opsForValue().get(key);
            if (cached != null) {
                return cached;
            }
            if (Boolean.TRUE.equals(redis.opsForValue().setIfAbsent(
                    lock, token, Duration.ofSeconds(LEASE_SECONDS)))) {
                break;
            }
            Thread.sleep(50);
        }
        Runnable renew =
            () -> redis.execute(RENEW, List.of(lock), token, Long.toString(LEASE_SECONDS));
        var renewals = watchdog.scheduleAtFixedRate(renew, LEASE_SECONDS / 3, LEASE_SECONDS / 3,
                                                    TimeUnit.SECONDS);
        try {
            String value = redis.opsForValue().get(key);
            if (value == null) {
                value = table.select(id).orElse(NULL_MARKER);
                redis.opsForValue().set(key, value,
                                        Duration.ofMinutes(value.equals(NULL_MARKER) ? 1 : 5));
            }
            return value;
        } finally {
            renewals.cancel(false);
            redis.execute(RELEASE, List.of(lock), token);
        }
    }
}
