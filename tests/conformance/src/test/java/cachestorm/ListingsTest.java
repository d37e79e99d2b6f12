package cachestorm;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cachestorm.Listings.Listing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.redisson.api.RedissonClient;
import org.springframework.data.redis.core.RedisCallback;

/** The Inspector's Java, as its own test wrote it out for a broad set of settings. */
class ListingsTest {
    /** The listing says so where its settings make a mistake that shows in a single request. */
    private static final String WAITS_FOR_ITSELF = "this waits for its own caller";
    private static final String UNLOCKS_AS_A_STRANGER = "Throws on a pool thread";

    @Test
    void everyListingCompilesAndServesFromRealRedis(@TempDir Path folder) throws Exception {
        List<String> codes = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("listings.folder")))) {
            for (Path file : files.sorted().toList()) {
                codes.add(Files.readString(file));
            }
        }
        assertTrue(codes.size() >= 300, "Only " + codes.size() + " listings");

        PrivateRedis redis = new PrivateRedis(folder);
        PrivateRedis replica = redis.startReplica();
        try {
            Wiring.Servers servers = redis.connectSpring();
            RedissonClient redisson = redis.connect(Clients.DEFAULT_LEASE);
            for (Listing listing : Listings.compile(codes, folder)) {
                Wiring node = listing.newNode(servers, new Repository());
                node.redisson = redisson;
                assertAll(listing.code(), () -> serve(node, listing.code()));
                node.stop();
                node.redis.execute((RedisCallback<?>)connection -> {
                    connection.serverCommands().flushAll();
                    return null;
                });
            }
        } finally {
            replica.stop();
            redis.stop();
        }
    }

    private static void serve(Wiring node, String code) throws Exception {
        boolean rebuildsLater = code.contains("void rebuildLater");
        if (rebuildsLater) {
            node.cache.set(Wiring.key(Repository.HOT), new Product(Repository.HOT, 0));
        }
        boolean mayBeBusy = code.contains(WAITS_FOR_ITSELF) || code.contains(UNLOCKS_AS_A_STRANGER);
        try {
            assertEquals(Repository.HOT, node.request(Repository.HOT).id);
            if (!rebuildsLater) {
                assertEquals(Repository.HOT, node.request(Repository.HOT).id);
                assertNull(node.request(Repository.ABSENT));
            }
        } catch (Wiring.BusyException busy) {
            assertTrue(mayBeBusy);
        }
        node.pool.shutdown();
        assertTrue(node.pool.awaitTermination(20, SECONDS));

        if (!mayBeBusy) {
            assertEquals(List.of(), node.problems());
            if (!code.contains("Product increment(")) {
                assertEquals(1, node.cache.get(Wiring.key(Repository.HOT)).version);
            }
        }
        Set<String> locks = node.redis.keys("lock:*");
        assertFalse(locks.isEmpty() == code.contains(UNLOCKS_AS_A_STRANGER), locks::toString);
    }
}
