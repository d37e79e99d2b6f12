package cachestorm;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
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
        boolean rebuildsLater = node.has("rebuildLater");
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
        node.awaitRebuilds();

        if (!mayBeBusy) {
            assertEquals(List.of(), node.problems());
            if (!node.has("increment")) {
                assertEquals(1, node.cache.get(Wiring.key(Repository.HOT)).version);
            }
        }
        Set<String> locks = node.redis.keys("lock:*");
        boolean leavesALock = code.contains(UNLOCKS_AS_A_STRANGER) && code.contains("redisson.");
        assertEquals(leavesALock, !locks.isEmpty(), locks::toString);
        if (node.has("update")) {
            write(node, code);
        }
    }

    private static void write(Wiring node, String code) throws Exception {
        List<String> problems = node.problems();
        node.write(new Product(Repository.HOT, 2));
        if (node.has("invalidate") || code.contains("fill(p.id")) {
            Product cached = node.cache.get(Wiring.key(Repository.HOT));
            assertTrue(cached == null || cached.version == 2 ||
                       node.has("rebuildLater") && cached.expireAt <= Wiring.now());
        }
        assertEquals(problems, node.problems());
    }
}
