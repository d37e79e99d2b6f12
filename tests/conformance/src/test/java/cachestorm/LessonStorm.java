package cachestorm;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cachestorm.Listings.Listing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.springframework.dao.DataAccessResourceFailureException;
import org.tomlj.TomlTable;

/** One variant's even traffic on the hot key, served by its listing on Tomcat's executor. */
final class LessonStorm {
    private final Settings settings;
    private final List<TomlTable> events;
    private final Repository db = new Repository();
    private final List<Wiring> nodes = new ArrayList<>();
    private final List<ThreadPoolExecutor> executors = new ArrayList<>();
    private long began;

    private LessonStorm(Settings settings, List<TomlTable> events) {
        this.settings = settings;
        this.events = events;
    }

    /** The metrics that can be counted from outside, by the product's names. */
    static Map<String, Long> run(Listing listing, Settings settings, List<TomlTable> events,
                                 Path folder) throws Exception {
        var storm = new LessonStorm(settings, events);
        PrivateRedis redis = new PrivateRedis(folder);
        try {
            for (int node = 0; node < settings.number("app.nodes"); node++) {
                storm.addNode(listing, redis);
            }
            Map<String, Long> metrics = storm.sendRequests();
            for (Wiring node : storm.nodes) {
                node.awaitRebuilds();
            }
            metrics.put("db_queries", (long)storm.db.queries.get());
            metrics.put(
                "locks_left",
                (long)storm.nodes.get(0).redis.keys("lock:" + Wiring.key(Repository.HOT)).size());
            return metrics;
        } finally {
            storm.executors.forEach(ThreadPoolExecutor::shutdownNow);
            storm.nodes.forEach(Wiring::stop);
            redis.stop();
        }
    }

    private void addNode(Listing listing, PrivateRedis redis) throws Exception {
        Wiring node = listing.newNode(redis.connectSpring(), db);
        node.redisson = redis.connect(node::configure);
        nodes.add(node);
        // Connecting and loading classes would take longer than a lesson's first query.
        node.request(Repository.ABSENT + nodes.size());

        // As Tomcat's AbstractEndpoint makes it, with Spring Boot's ten spare threads.
        var queue = new TaskQueue();
        var executor =
            new ThreadPoolExecutor(10, settings.number("app.threads"), 60, SECONDS, queue,
                                   new TaskThreadFactory("http-", true, Thread.NORM_PRIORITY));
        queue.setParent(executor);
        executors.add(executor);
    }

    private Map<String, Long> sendRequests() throws Exception {
        assertEquals("even", settings.text("traffic.arrivals"));
        switch (settings.text("cache.start")) {
        case "cold" -> {
        }
        case "expired" ->
            nodes.get(0).cache.set(Wiring.key(Repository.HOT), new Product(Repository.HOT, 1));
        default ->
            throw new IllegalArgumentException("cache.start = " + settings.text("cache.start"));
        }
        db.queries.set(0);
        db.delay = this::delayQuery;

        began = System.nanoTime();
        long gap = SECONDS.toNanos(1) / settings.number("traffic.rate");
        long duration = settings.time("duration").toNanos();
        List<Future<Product>> answers = new ArrayList<>();
        for (int request = 0; request * gap < duration; request++) {
            while (elapsed() < request * gap) {
                LockSupport.parkNanos(request * gap - elapsed());
            }
            Wiring node = nodes.get(request % nodes.size());
            answers.add(
                executors.get(request % nodes.size()).submit(() -> node.request(Repository.HOT)));
        }

        var metrics = new TreeMap<>(Map.of("served", 0L, "degraded", 0L, "failed", 0L));
        for (int request = 0; request < answers.size(); request++) {
            long deadline = request * gap + settings.time("traffic.timeout").toNanos();
            metrics.merge(outcomeOf(answers.get(request), deadline), 1L, Long::sum);
        }
        return metrics;
    }

    private String outcomeOf(Future<Product> answer, long deadline) throws InterruptedException {
        try {
            assertEquals(Repository.HOT, answer.get(deadline - elapsed(), NANOSECONDS).id);
            return "served";
        } catch (ExecutionException | TimeoutException failed) {
            return failed.getCause() instanceof Wiring.BusyException ? "degraded" : "failed";
        }
    }

    private void delayQuery(int query) throws InterruptedException {
        long start = elapsed();
        NANOSECONDS.sleep(settings.time("database.query_time").toNanos());
        for (TomlTable event : events) {
            String action = event.getString("do");
            if (action.equals("hang") && event.size() == 2 &&
                "locked".equals(event.getString("step"))) {
                // The first holder's query is the first place under the lock that a test can reach.
                if (query == 1) {
                    new CountDownLatch(1).await();
                }
            } else if (action.equals("fail_db") && event.size() == 2) {
                if (start < Settings.timeOf(event.getString("for")).toNanos()) {
                    throw new DataAccessResourceFailureException("fail_db");
                }
            } else {
                throw new AssertionError("This event has no Java: " + event.toJson());
            }
        }
    }

    private long elapsed() { return System.nanoTime() - began; }
}
