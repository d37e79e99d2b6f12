package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Inspector's Java, as its own test wrote it out for a broad set of settings. */
class ListingsTest {
    private static final String HEAD = String.join(
        "\n", "package cachestorm;", "import static java.lang.Math.log;",
        "import static java.time.Duration.*;",
        "import static java.util.concurrent.TimeUnit.MILLISECONDS;", "import java.util.List;",
        "import java.util.concurrent.*;", "import java.util.concurrent.locks.ReentrantLock;",
        "import org.redisson.api.RFencedLock;", "import org.redisson.api.RLock;",
        "import org.redisson.config.Config;", "import org.springframework.dao.DataAccessException;",
        "import org.springframework.data.redis.RedisConnectionFailureException;",
        "import org.springframework.scheduling.annotation.Scheduled;",
        "abstract class %s extends Wiring {\n");

    @Test
    void everyListingCompilesAgainstRedissonAndSpring(@TempDir Path folder) throws Exception {
        List<Path> listings;
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("listings.folder")))) {
            listings = files.toList();
        }
        assertTrue(listings.size() >= 300, "Only " + listings.size() + " listings");

        List<String> arguments = new ArrayList<>(
            List.of("-Xlint:all", "-Werror", "-proc:none", "-encoding", "UTF-8", "-d",
                    folder.toString(), "-classpath", System.getProperty("java.class.path")));
        for (Path listing : listings) {
            String name = listing.getFileName().toString().replace(".txt", "");
            String source = HEAD.formatted(name) + Files.readString(listing) + "\n}\n";
            arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        }
        var messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages,
                                                              arguments.toArray(String[] ::new));
        assertEquals(0, status, () -> messages.toString(StandardCharsets.UTF_8));
    }
}
