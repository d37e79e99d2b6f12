package shop;

import java.time.Duration;
import java.util.Optional;
import org.springframework.context.annotation.Profile;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Service;

/** A mutex as many articles write it. It works until something goes wrong. */
@Service
@Profile("flawed")
class FlawedProducts implements ShopApplication.Products {
    private final StringRedisTemplate redis;
    private final ProductTable table;

    FlawedProducts(StringRedisTemplate redis, ProductTable table) {
        this.redis = redis;
        this.table = table;
    }

    @Override
    public Optional<String> find(long id) throws InterruptedException {
        String key = "product:" + id;
        String lock = "lock:" + key;
        while (true) {
            String cached = redis.opsForValue().get(key);
            if (cached != null) {
                return Optional.of(cached);
            }
            if (Boolean.TRUE.equals(redis.opsForValue().setIfAbsent(lock, "1"))) {
                break;
            }
            Thread.sleep(50);
        }
        // Flaw: a crash before this line leaves a lock that never runs out.
        redis.expire(lock, Duration.ofSeconds(30));
        try {
            Optional<String> row = Optional.ofNullable(redis.opsForValue().get(key));
            if (row.isEmpty()) {
                row = table.select(id);
                // Flaw: an id with no row is not cached, so it is queried every time.
                row.ifPresent(json -> redis.opsForValue().set(key, json, Duration.ofMinutes(5)));
            }
            return row;
        } finally {
            // Flaw: by now the lock may be someone else's.
            redis.delete(lock);
        }
    }
}
