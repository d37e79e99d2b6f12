package cachestorm;

import static java.nio.charset.StandardCharsets.UTF_8;

import cachestorm.Listings.Listing;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.tomlj.Toml;
import org.tomlj.TomlTable;

/** `cachestorm run --service` on one variant's listing, with that variant's traffic and events. */
record ServedStorm(Listing listing, Settings settings, List<TomlTable> events, Path folder,
                   PrivateMariaDb database) {
    private static final Gson GSON = new Gson();

    /** Only a process can be paused or killed. */
    static boolean needsProcesses(List<TomlTable> events) {
        return events.stream().anyMatch(
            event -> List.of("pause", "crash").contains(event.getString("do")));
    }

    /** The variant's results. */
    JsonObject run() throws Exception {
        return needsProcesses(events) ? inOwnJvms() : inThisJvm();
    }

    private JsonObject inOwnJvms() throws Exception {
        Path file = Files.writeString(folder.resolve("settings.json"), settings.json().toString());
        return storm(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                             "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-classpath",
                             folder + ":" + System.getProperty("java.class.path"),
                             ServedNode.class.getName(), listing.type().getName(), file.toString(),
                             ServedNode.PORTS));
    }

    /** A JVM for each node would take seconds, so the command only passes the node's ports on. */
    private JsonObject inThisJvm() throws Exception {
        List<ServedNode> nodes = new ArrayList<>();
        int count = settings.number("app.nodes");
        try (var announcements = new ServerSocket(0, count, InetAddress.getLoopbackAddress())) {
            announcements.setSoTimeout(30_000);
            String script = "echo %s > /dev/tcp/127.0.0.1/%s && exec sleep infinity".formatted(
                ServedNode.PORTS, announcements.getLocalPort());
            var results = new FutureTask<>(() -> storm(List.of("bash", "-c", script)));
            new Thread(results).start();
            try {
                while (nodes.size() < count) {
                    try (Socket node = announcements.accept()) {
                        String ports = new String(node.getInputStream().readAllBytes(), UTF_8);
                        nodes.add(new ServedNode(listing, settings, ports.strip(), folder));
                    }
                }
                nodes.get(0).startTimers();
            } finally {
                // If CacheStorm refused to start the nodes, its message is the one to show.
                results.get();
            }
            return results.get();
        } finally {
            for (ServedNode node : nodes) {
                node.stop();
            }
        }
    }

    private JsonObject storm(List<String> command) throws Exception {
        Path service = Files.writeString(folder.resolve("service.toml"), """
            command = %s
            read = "http://127.0.0.1:{port}/{id}"
            write = "http://127.0.0.1:{port}/{id}"
            version = "/version"
            key = "product:{id}"
            database = "127.0.0.1:%s"
            """.formatted(GSON.toJson(command), database.port));
        // The database proxy makes each query take the lesson's time.
        List<TomlTable> all = new ArrayList<>(events);
        all.add(0, Toml.parse("do = 'set'\nkey = 'database.query_time'\nto = '%s'".formatted(settings.text("database.query_time"))));
        // For "expired", CacheStorm would remove the value that the warm-up has stamped as expired.
        String start = settings.text("cache.start").replace("expired", "warm");
        return CacheStorm.run(settings, all, folder, "--service=" + service, "--set=cache.start=" + start);
    }
}
