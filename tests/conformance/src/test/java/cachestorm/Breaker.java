package cachestorm;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.function.Supplier;

/** The listings' circuit breaker. */
final class Breaker {
    private final Deque<Boolean> failures = new ArrayDeque<>();
    private int window;
    private double threshold;
    private Duration openFor;
    /** Null while it is closed. */
    private Instant nextProbe;

    Breaker window(int queries) {
        window = queries;
        return this;
    }

    Breaker threshold(double failedShare) {
        threshold = failedShare;
        return this;
    }

    Breaker openFor(Duration length) {
        openFor = length;
        return this;
    }

    synchronized boolean admits() {
        if (nextProbe != null && Instant.now().isAfter(nextProbe)) {
            nextProbe = Instant.MAX;
            return true;
        }
        return nextProbe == null;
    }

    Product record(Supplier<Product> query) {
        boolean failed = true;
        try {
            Product product = query.get();
            failed = false;
            return product;
        } finally {
            report(failed);
        }
    }

    private synchronized void report(boolean failed) {
        if (nextProbe == null) {
            failures.add(failed);
            if (failures.size() > window) {
                failures.remove();
            }
            if (failures.size() == window &&
                Collections.frequency(failures, true) >= threshold * window) {
                failures.clear();
                nextProbe = Instant.now().plus(openFor);
            }
        } else if (nextProbe.equals(Instant.MAX)) {
            nextProbe = failed ? Instant.now().plus(openFor) : null;
        }
    }
}
