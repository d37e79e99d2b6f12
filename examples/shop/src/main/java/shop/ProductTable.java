package shop;

import java.util.Optional;
import org.springframework.stereotype.Repository;

/** Stands for a table of 1,000 products and a slow query, so that the example needs no database. */
@Repository
class ProductTable {
    Optional<String> select(long id) throws InterruptedException {
        Thread.sleep(200);
        return id <= 1000 ? Optional.of("{\"id\":" + id + "}") : Optional.empty();
    }
}
