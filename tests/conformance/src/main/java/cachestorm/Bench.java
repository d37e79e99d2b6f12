package cachestorm;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.redisson.api.RedissonClient;

/** Prints the requests a second that 1,000 threads get from one hot key that keeps expiring. */
public final class Bench {
    private static final int THREADS = 1000;
    private static final String VALUE = "v".repeat(100);
    private static final Duration TTL = Duration.ofSeconds(2);
    private static final Duration LOAD = Duration.ofMillis(50);
    private static final Duration WARM_UP = Duration.ofSeconds(15);

    private final LongAdder served = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final MutexCache cache;

    private Bench(RedissonClient redisson) { cache = new MutexCache(redisson, TTL, true); }

    public static void main(String[] arguments) throws InterruptedException {
        int port = Integer.parseInt(arguments[0]);
        long millis = Math.round(Double.parseDouble(arguments[1]) * 1000);
        String password = System.getenv("REDISCLI_AUTH");
        System.exit(new Bench(Clients.connect(port, password, config -> {})).run(millis));
    }

    private int run(long millis) throws InterruptedException {
        for (int i = 0; i < THREADS; i++) {
            Thread user = new Thread(this::askForever);
            user.setDaemon(true);
            user.start();
        }
        Thread.sleep(WARM_UP.toMillis());

        long servedBefore = served.sum();
        long failedBefore = failed.sum();
        long began = System.nanoTime();
        Thread.sleep(millis);
        long requests = served.sum() - servedBefore;
        double seconds = (System.nanoTime() - began) / 1e9;

        long failures = failed.sum() - failedBefore;
        if (failures > 0) {
            System.err.println("Requests that failed, and are not counted: " + failures);
        }
        System.out.println(Math.round(requests / seconds));
        return requests > 0 ? 0 : 1;
    }

    private void askForever() {
        while (true) {
            try {
                cache.get("bench:product:1", Bench::load);
                served.increment();
            } catch (Exception error) {
                failed.increment();
            }
        }
    }

    private static String load() throws InterruptedException {
        Thread.sleep(LOAD.toMillis());
        return VALUE;
    }
}
