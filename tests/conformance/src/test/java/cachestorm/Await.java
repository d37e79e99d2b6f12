package cachestorm;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Instant;
import java.util.concurrent.Callable;

final class Await {
    private Await() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(20);
        while (!condition.call()) {
            assertTrue(Instant.now().isBefore(deadline), "Gave up waiting for " + what);
            Thread.sleep(5);
        }
    }
}
