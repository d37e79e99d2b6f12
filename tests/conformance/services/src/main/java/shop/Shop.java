package shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A product service that knows nothing of CacheStorm, set up by system properties. Each query,
 * grant and renewal after the warm-up adds a line to the file named by "counters".
 */
public final class Shop {
    static final long LEASE = Long.getLong("lease", 30_000);
    static final int REDIS_TIMEOUT = 2000;
    private static final String NULL_MARKER = "null";
    private static volatile boolean counting;

    private final Store store;
    private final ReentrantLock localLock = new ReentrantLock();
    private final ConcurrentLinkedQueue<Connection> idle = new ConcurrentLinkedQueue<>();

    private Shop(Store store) { this.store = store; }

    public static void main(String[] arguments) throws IOException {
        int redisPort = Integer.getInteger("redis.port");
        Shop shop = new Shop(switch (System.getProperty("client")) {
            case "lettuce" -> new LettuceStore(redisPort);
            case "jedis" -> new JedisStore(redisPort);
            default -> new RedissonStore(redisPort);
        });
        System.setProperty("sun.net.httpserver.nodelay", "true");
        var server =
            HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.getInteger("port")), 1024);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/product/", shop::handle);
        server.start();
    }

    static boolean has(String flaw) { return flaw.equals(System.getProperty("flaw")); }

    static void count(String what) {
        String file = System.getProperty("counters");
        try {
            if (counting && file != null) {
                Files.writeString(Path.of(file), what + "\n", StandardOpenOption.CREATE,
                                  StandardOpenOption.APPEND);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        counting = !exchange.getRequestHeaders().getFirst("User-Agent").contains("warm-up");
        long id =
            Long.parseLong(exchange.getRequestURI().getPath().substring("/product/".length()));
        int status;
        String body = "{}";
        try {
            if (exchange.getRequestMethod().equals("POST")) {
                write(id);
            } else {
                body = read(id);
            }
            status = body.equals(NULL_MARKER) ? 404 : 200;
        } catch (SQLException | InterruptedException error) {
            status = 500;
        } catch (RuntimeException redisError) {
            status = 503;
        }
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private String read(long id) throws SQLException, InterruptedException {
        String key = "product:" + id;
        String value = store.get(key);
        if (value != null) {
            return value;
        }
        Runnable unlock = lock(id);
        try {
            value = store.get(key);
            if (value == null) {
                value = query(id);
                if (!value.equals(NULL_MARKER) || !has("no_null_marker")) {
                    store.fill(key, value);
                }
            }
            return value;
        } finally {
            unlock.run();
        }
    }

    /** Waiting for the lock puts the delete after the fill of any load that read the old row. */
    private void write(long id) throws SQLException, InterruptedException {
        execute("UPDATE product SET version = version + 1 WHERE id = ?", id);
        Runnable unlock = lock(id);
        try {
            store.delete("product:" + id);
        } finally {
            unlock.run();
        }
    }

    private Runnable lock(long id) throws InterruptedException {
        if (has("no_lock")) {
            return () -> {};
        }
        if (has("local_lock")) {
            localLock.lock();
            return localLock::unlock;
        }
        Runnable unlock = store.lock("lock:product:" + id);
        count("grant");
        return unlock;
    }

    private String query(long id) throws SQLException, InterruptedException {
        count("query");
        long version = System.getProperty("database.port") == null
                           ? (id <= 1000 ? 1 : 0)
                           : execute("SELECT version FROM product WHERE id = ?", id);
        Thread.sleep(Long.getLong("query.time", 100));
        return version == 0 ? NULL_MARKER
                            : "{\"data\":{\"id\":" + id + ",\"version\":" + version + "}}";
    }

    /** Returns the first column of the first row, or 0. */
    private long execute(String sql, long id) throws SQLException {
        Connection connection = idle.poll();
        if (connection == null) {
            String url = "jdbc:mysql://127.0.0.1:" + System.getProperty("database.port") +
                         "/shop?useServerPrepStmts=" + (store instanceof JedisStore);
            connection = DriverManager.getConnection(url, "shop", "shop");
        }
        try (var statement = connection.prepareStatement(sql)) {
            statement.setLong(1, id);
            return statement.execute() && statement.getResultSet().next()
                ? statement.getResultSet().getLong(1)
                : 0;
        } finally {
            idle.add(connection);
        }
    }
}
