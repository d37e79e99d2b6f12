package cachestorm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import io.lettuce.core.api.async.BaseRedisAsyncCommands;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.slf4j.Logger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ValueOperations;
import org.springframework.data.redis.serializer.RedisSerializer;

/** One node's share of all that the listings use without showing it. A listing extends it. */
abstract class Wiring {
    /** The cache's Redis, and Redlock's five. */
    record Servers(RedisConnectionFactory cache, List<RedisConnectionFactory> five) {}

    /** The caller gets the degraded answer. */
    static final class BusyException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final Gson GSON = new Gson();

    private final Queue<SubstituteLoggingEvent> logged = new ConcurrentLinkedQueue<>();
    final Logger log = new SubstituteLogger("listing", logged, false);
    final ExecutorService pool = Executors.newFixedThreadPool(10);
    final ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
    final ConcurrentMap<Long, FutureTask<Product>> flights = new ConcurrentHashMap<>();
    final Watchdog watchdog = new Watchdog();
    final Window window = new Window();
    final StringRedisTemplate redis;
    final ValueOperations<String, String> strings;
    final ValueOperations<String, Product> cache;
    final Repository db;
    /** Set once configure() has had its say. */
    RedissonClient redisson;
    private final List<StringRedisTemplate> five;

    Wiring(Servers servers, Repository db) {
        this.db = db;
        redis = new StringRedisTemplate(servers.cache());
        strings = redis.opsForValue();
        five = servers.five().stream().map(StringRedisTemplate::new).toList();
        var products = new RedisTemplate<String, Product>();
        products.setConnectionFactory(servers.cache());
        products.setKeySerializer(RedisSerializer.string());
        products.setValueSerializer(new AsJson());
        products.afterPropertiesSet();
        cache = products.opsForValue();
    }

    /** A listing overrides it if Redisson's defaults will not do. */
    void configure(Config config) {}

    /** Calls the listing's outermost method, as a controller would. */
    final Product request(long id) throws Exception {
        String entry = Stream
                           .of("askWithRetries", "getLocalFirst", "getWithFallback",
                               "incrementWithFallback", "get", "increment")
                           .filter(this::has)
                           .findFirst()
                           .orElseThrow();
        return (Product)call(entry, id);
    }

    /** Writes a row, and then does what a reader of the binlog would. */
    final void write(Product product) throws Exception {
        call("update", product);
        if (has("onBinlog")) {
            call("onBinlog", product);
        }
    }

    final boolean has(String method) { return methodNamed(method).isPresent(); }

    final Object call(String method, Object argument) throws Exception {
        try {
            return methodNamed(method).orElseThrow().invoke(this, argument);
        } catch (InvocationTargetException failed) {
            throw failed.getCause() instanceof Exception cause ? cause : failed;
        }
    }

    private Optional<Method> methodNamed(String name) {
        return Stream.of(getClass().getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .findAny();
    }

    /** What the listing has logged. */
    final List<String> problems() {
        return logged.stream()
            .map(event -> event.getMessage() + ": " + event.getThrowable())
            .toList();
    }

    /** Lets the rebuilds under way end, and accepts no more. */
    final void awaitRebuilds() throws InterruptedException {
        pool.shutdown();
        assertTrue(pool.awaitTermination(20_000, MILLISECONDS));
    }

    final void stop() {
        pool.shutdownNow();
        timer.shutdownNow();
    }

    private static final class AsJson implements RedisSerializer<Product> {
        @Override
        public byte[] serialize(Product product) {
            return json(product).getBytes(UTF_8);
        }

        @Override
        public Product deserialize(byte[] bytes) {
            return bytes == null ? null : GSON.fromJson(new String(bytes, UTF_8), Product.class);
        }
    }

    final class Watchdog {
        private final Map<String, Future<?>> renewals = new ConcurrentHashMap<>();

        /** Repeats the renewal until it returns false or is cancelled. */
        void every(long millis, String token, BooleanSupplier renewal) {
            Runnable renew = () -> {
                try {
                    if (!renewal.getAsBoolean()) {
                        cancel(token);
                    }
                } catch (DataAccessException failed) {
                    log.warn("Not renewed", failed);
                }
            };
            renewals.put(token, timer.scheduleWithFixedDelay(renew, millis, millis, MILLISECONDS));
        }

        void cancel(String token) {
            Future<?> renewal = renewals.remove(token);
            if (renewal != null) {
                renewal.cancel(false);
            }
        }
    }

    static final class Window {
        private long second;
        private long count;

        /** Counts one more in that second, and returns the count. */
        synchronized long countIn(long now) {
            count = now == second ? count + 1 : 1;
            second = now;
            return count;
        }
    }

    interface Bloom {
        boolean mightContain(long id);
    }

    static Bloom bloomOf(List<Long> ids, double falsePositiveRate) {
        int hashes = (int)Math.ceil(-Math.log(falsePositiveRate) / Math.log(2));
        int size = (int)Math.ceil(Math.max(ids.size(), 1000) * hashes / Math.log(2));
        BitSet bits = new BitSet(size);
        ids.forEach(id -> new Random(id).ints(hashes, 0, size).forEach(bits::set));
        return id -> new Random(id).ints(hashes, 0, size).allMatch(bits::get);
    }

    static Breaker newBreaker() { return new Breaker(); }

    static String key(long id) { return "product:" + id; }

    static String guardKey(long id) { return "fence:{" + key(id) + "}"; }

    static List<String> keyAndGuard(long id) { return List.of(key(id), guardKey(id)); }

    static String json(Product product) { return GSON.toJson(product); }

    static String uuid() { return UUID.randomUUID().toString(); }

    static long now() { return System.currentTimeMillis(); }

    static long random(long low, long high) {
        return ThreadLocalRandom.current().nextLong(low, high + 1);
    }

    static long logNormal(long p50, long p99) {
        double deviationsAtP99 = 2.326;
        double draw = ThreadLocalRandom.current().nextGaussian() / deviationsAtP99;
        return Math.round(p50 * Math.pow((double)p99 / p50, draw));
    }

    /** WAIT, on the connection of the last command: Lettuce has only one. */
    final long waitForReplicas(int replicas, long millis) {
        return redis.execute((RedisCallback<Long>)connection -> {
            var lettuce = (BaseRedisAsyncCommands<?, ?>)connection.getNativeConnection();
            return lettuce.waitForReplication(replicas, millis).toCompletableFuture().join();
        });
    }

    /** Asks Redlock's servers at once, and counts those that say yes. */
    final int onAllFive(Predicate<StringRedisTemplate> ask) {
        Predicate<StringRedisTemplate> saysYes = server -> {
            try {
                return ask.test(server);
            } catch (DataAccessException unreachable) {
                return false;
            }
        };
        return (int)five.parallelStream().filter(saysYes).count();
    }
}
