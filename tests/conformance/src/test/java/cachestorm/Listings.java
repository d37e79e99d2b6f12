package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;

/** Turns the product's Java listings into classes that run. */
final class Listings {
    private static final AtomicInteger COMPILED = new AtomicInteger();

    record Listing(String code, Class<? extends Wiring> type) {
        Wiring newNode(Wiring.Servers servers, Repository db) throws ReflectiveOperationException {
            return type.getDeclaredConstructor(Wiring.Servers.class, Repository.class)
                .newInstance(servers, db);
        }
    }

    private Listings() {}

    /** Any warning fails. */
    static List<Listing> compile(List<String> codes, Path folder) throws Exception {
        List<String> arguments = new ArrayList<>(
            List.of("-Xlint:all", "-Werror", "-proc:none", "-encoding", "UTF-8", "-d",
                    folder.toString(), "-classpath", System.getProperty("java.class.path")));
        String frame =
            Files.readString(Path.of(Listings.class.getResource("/Listing.java.in").toURI()));
        List<String> names = new ArrayList<>();
        for (String code : codes) {
            String name = "Listing" + COMPILED.incrementAndGet();
            names.add(name);
            Path source = folder.resolve(name + ".java");
            arguments.add(Files.writeString(source, frame.formatted(name, code)).toString());
        }
        var messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages,
                                                              arguments.toArray(String[] ::new));
        assertEquals(0, status, () -> messages.toString(StandardCharsets.UTF_8));

        // Only a class of this loader may use what Wiring shows to its package.
        List<Listing> listings = new ArrayList<>();
        for (int i = 0; i < codes.size(); i++) {
            byte[] bytes =
                Files.readAllBytes(folder.resolve("cachestorm/" + names.get(i) + ".class"));
            Class<?> type = MethodHandles.lookup().defineClass(bytes);
            listings.add(new Listing(codes.get(i), type.asSubclass(Wiring.class)));
        }
        return listings;
    }
}
