package cachestorm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A MariaDB on loopback with a table of products. */
final class PrivateMariaDb {
    private static final int ROWS = 2000;

    final int port = PrivateRedis.freePort();
    private final Process server;

    PrivateMariaDb(Path parent) throws Exception {
        Path folder = Files.createTempDirectory(parent, "mariadb");
        Path log = Files.createFile(folder.resolve("mariadb.log"));
        server = new ProcessBuilder(
                     System.getProperty("mariadb.program"), "--no-defaults",
                     "--user=" + System.getProperty("user.name"), "--skip-grant-tables",
                     "--datadir=" + folder, "--socket=" + folder.resolve("socket"),
                     "--bind-address=127.0.0.1", "--port=" + port, "--max-connections=1000")
                     .redirectErrorStream(true)
                     .redirectOutput(log.toFile())
                     .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        Await.until("MariaDB to start",
                    () -> Files.readString(log).contains("ready for connections"));
        try (Connection admin = connect(port); Statement sql = admin.createStatement()) {
            sql.execute("CREATE DATABASE shop");
            sql.execute("CREATE TABLE shop.product(id BIGINT PRIMARY KEY, version BIGINT) "
                        + "ENGINE = MEMORY SELECT seq AS id, 1 AS version FROM shop.seq_1_to_" +
                        ROWS);
        }
    }

    static Connection connect(int port) throws SQLException {
        return DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + port + "/?user=root");
    }

    void stop() throws InterruptedException { server.destroyForcibly().waitFor(); }
}
