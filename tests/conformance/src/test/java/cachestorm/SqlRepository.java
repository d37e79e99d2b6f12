package cachestorm;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.springframework.dao.DataAccessResourceFailureException;

/** One node's pool of connections to the products in MariaDB. */
final class SqlRepository extends Repository {
    private final int port;
    private final int keys;
    private final Semaphore permits;
    private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

    SqlRepository(int port, Settings settings) {
        this.port = port;
        keys = settings.number("traffic.keys");
        permits = new Semaphore(settings.number("database.pool"), true);
    }

    @Override
    Product findById(long id) {
        return send("SELECT id, version FROM shop.product WHERE id = " + id);
    }

    @Override
    void save(Product product) {
        send("UPDATE shop.product SET version = " + product.version + " WHERE id = " + product.id);
    }

    /** The engine counts no query for this either. */
    @Override
    List<Long> allIds() {
        return LongStream.rangeClosed(1, keys).boxed().toList();
    }

    private Product send(String statement) {
        permits.acquireUninterruptibly();
        try {
            Connection spare = idle.poll();
            Connection connection = spare == null ? PrivateMariaDb.connect(port) : spare;
            Product product;
            try (Statement sql = connection.createStatement()) {
                ResultSet rows = sql.execute(statement) ? sql.getResultSet() : null;
                product = rows != null && rows.next()
                              ? new Product(rows.getLong(1), rows.getLong(2))
                              : null;
            }
            idle.add(connection);
            return product;
        } catch (SQLException failed) {
            throw new DataAccessResourceFailureException(statement, failed);
        } finally {
            permits.release();
        }
    }
}
