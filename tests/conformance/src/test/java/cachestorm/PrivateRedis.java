package cachestorm;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.redisson.api.RedissonClient;
import org.redisson.api.redisnode.RedisNode;
import org.redisson.api.redisnode.RedisNodes;

/** A redis-server on loopback, and the Redisson clients that were connected to it. */
final class PrivateRedis {
    final int port;
    final String password = UUID.randomUUID().toString();
    private final Process server;
    private final List<RedissonClient> clients = new ArrayList<>();

    PrivateRedis(Path folder) throws Exception {
        port = freePort();
        Path log = Files.createFile(folder.resolve("redis.log"));
        Path config = Files.writeString(
            folder.resolve("redis.conf"),
            "bind 127.0.0.1\nport %s\nrequirepass %s\nsave \"\"\n".formatted(port, password));
        // Debian ships one program under several names, and the name decides what it does.
        server = new ProcessBuilder("bash", "-c", "exec -a redis-server \"$0\" \"$1\"",
                                    System.getProperty("redis.program"), config.toString())
                     .directory(folder.toFile())
                     .redirectErrorStream(true)
                     .redirectOutput(log.toFile())
                     .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        Await.until("Redis to start", () -> Files.readString(log).contains("Ready to accept"));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    RedissonClient connect(Duration watchdogLease) {
        clients.add(Clients.connect(port, password, watchdogLease));
        return clients.get(clients.size() - 1);
    }

    /** How often the server has run a command, also from inside scripts. */
    static long calls(RedissonClient client, String command) {
        String statistics = client.getRedisNodes(RedisNodes.SINGLE)
                                .getInstance()
                                .info(RedisNode.InfoSection.COMMANDSTATS)
                                .getOrDefault("cmdstat_" + command, "calls=0");
        return Long.parseLong(statistics.split("[=,]")[1]);
    }

    void stop() throws InterruptedException {
        clients.forEach(RedissonClient::shutdown);
        server.destroyForcibly().waitFor();
    }
}
