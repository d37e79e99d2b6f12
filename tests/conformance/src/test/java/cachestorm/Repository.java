package cachestorm;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The listings' database, in memory. It starts with one row. */
class Repository {
    static final long HOT = 1;
    static final long ABSENT = 999;

    interface Delay {
        /** Runs once the row has been read. Queries count from 1. */
        void during(int query) throws Exception;
    }

    final AtomicInteger queries = new AtomicInteger();
    volatile Delay delay = query -> {};
    private final Map<Long, Long> versions = new ConcurrentHashMap<>(Map.of(HOT, 1L));

    Product findById(long id) {
        Long version = versions.get(id);
        try {
            delay.during(queries.incrementAndGet());
        } catch (RuntimeException failed) {
            throw failed;
        } catch (Exception failed) {
            throw new IllegalStateException(failed);
        }
        return version == null ? null : new Product(id, version);
    }

    void save(Product product) { versions.put(product.id, product.version); }

    void delete(long id) { versions.remove(id); }

    List<Long> allIds() { return List.copyOf(versions.keySet()); }
}
