package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.lettuce.core.resource.ClientResources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** A redis-server on loopback, and the clients that were connected to it. */
final class PrivateRedis {
    private static final String HOST = "127.0.0.1";
    private static final ClientResources LETTUCE_THREADS = ClientResources.create();
    /** Short, so that a test of a dead server ends soon. */
    private static final Duration LETTUCE_TIMEOUT = Duration.ofMillis(1500);

    final int port = freePort();
    final String password;
    private final Path folder;
    private final Process server;
    private final List<Runnable> disconnects = new ArrayList<>();
    private final RedisConnectionFactory observer;

    PrivateRedis(Path parent) throws Exception { this(parent, UUID.randomUUID().toString(), ""); }

    private PrivateRedis(Path parent, String password, String moreConfig) throws Exception {
        this.password = password;
        folder = Files.createTempDirectory(parent, "redis");
        Path log = Files.createFile(folder.resolve("redis.log"));
        Path config = Files.writeString(
            folder.resolve("redis.conf"),
            "bind %s\nport %s\nrequirepass %s\nsave \"\"\nrepl-diskless-sync-delay 0\n%s\n"
                .formatted(HOST, port, password, moreConfig));
        // Debian ships one program under several names, and the name decides what it does.
        server = new ProcessBuilder("bash", "-c", "exec -a redis-server \"$0\" \"$1\"",
                                    System.getProperty("redis.program"), config.toString())
                     .directory(folder.toFile())
                     .redirectErrorStream(true)
                     .redirectOutput(log.toFile())
                     .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        Await.until("Redis to start", () -> Files.readString(log).contains("Ready to accept"));
        observer = connectLettuce(0);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    PrivateRedis startReplica() throws Exception {
        var replica = new PrivateRedis(
            folder, password, "replicaof %s %s\nmasterauth %s".formatted(HOST, port, password));
        // The master streams commands only once the replica has acknowledged something.
        try (var connection = observer.getConnection()) {
            Await.until("the replica to follow", () -> {
                connection.publish(new byte[1], new byte[1]);
                return info("replication", "slave0").matches(".*state=online,offset=[1-9].*");
            });
        }
        return replica;
    }

    RedissonClient connect(Duration watchdogLease) {
        return connect(config -> config.setLockWatchdogTimeout(watchdogLease.toMillis()));
    }

    RedissonClient connect(Consumer<Config> configure) {
        return kept(Clients.connect(port, password, configure));
    }

    /** Redisson checks replicas in every mode but that of a single server. */
    RedissonClient connectAsMasterOf(PrivateRedis replica) {
        Config config = new Config();
        config.setPassword(password);
        config.useMasterSlaveServers()
            .setRetryAttempts(0)
            .setMasterAddress("redis://" + HOST + ":" + port)
            .addSlaveAddress("redis://" + HOST + ":" + replica.port)
            .setReadMode(ReadMode.MASTER);
        return kept(Redisson.create(config));
    }

    private RedissonClient kept(RedissonClient client) {
        disconnects.add(client::shutdown);
        return client;
    }

    /** Five more databases of this server stand for Redlock's servers. */
    Wiring.Servers connectSpring() {
        return new Wiring.Servers(
            connectLettuce(0), IntStream.rangeClosed(1, 5).mapToObj(this::connectLettuce).toList());
    }

    private RedisConnectionFactory connectLettuce(int database) {
        var address = new RedisStandaloneConfiguration(HOST, port);
        address.setPassword(password);
        address.setDatabase(database);
        var factory = new LettuceConnectionFactory(address, LettuceClientConfiguration.builder()
                                                                .clientResources(LETTUCE_THREADS)
                                                                .commandTimeout(LETTUCE_TIMEOUT)
                                                                .build());
        factory.afterPropertiesSet();
        disconnects.add(factory::destroy);
        return factory;
    }

    /** A field of INFO; empty if it is missing. */
    String info(String section, String field) {
        try (var connection = observer.getConnection()) {
            return connection.serverCommands().info(section).getProperty(field, "");
        }
    }

    /** How often the server has run a command, also from inside scripts. */
    long calls(String command) {
        String statistics = info("commandstats", "cmdstat_" + command);
        return statistics.isEmpty() ? 0 : Long.parseLong(statistics.split("[=,]")[1]);
    }

    void pause() throws Exception {
        assertEquals(
            0, new ProcessBuilder("bash", "-c", "kill -STOP " + server.pid()).start().waitFor());
    }

    void kill() throws InterruptedException { server.destroyForcibly().waitFor(); }

    void stop() throws InterruptedException {
        disconnects.forEach(Runnable::run);
        kill();
    }
}
